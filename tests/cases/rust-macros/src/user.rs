use crate::helper;

twice!(generated); // calls: src/lib.rs::twice; never: tests/own.rs::twice

enum Token {
    Word(u8),
    End,
}

impl Token {
    fn len(&self) {}
}

fn items(token: Token) {
    assert_eq!(helper(), 1); // calls: src/lib.rs::helper; external: std.assert_eq
    println!("{n}", n = helper()); // calls: src/lib.rs::helper
    vec![Token::End][0].len(); // calls: src/user.rs::Token.len
    matches!(token, Token::Word(_)); // references: src/user.rs::Token.Word; never: src/user.rs::Token.Word
    items! {} // calls: src/lib.rs::items; never: src/user.rs::items
    stringify!(helper()); // never: src/lib.rs::helper
}
