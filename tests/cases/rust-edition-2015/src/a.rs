use b::work; // imports: src/b.rs::work

fn go() {
    work(); // calls: src/b.rs::work
    ::go(); // calls: src/lib.rs::go; never: src/a.rs::go
}
