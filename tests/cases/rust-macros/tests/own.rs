macro_rules! twice {
    () => {};
}

twice!(); // calls: tests/own.rs::twice; never: src/lib.rs::twice
