mod a;
mod b;

pub fn go() {}
