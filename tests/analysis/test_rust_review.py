"""New Rust that rustc accepts is no certain break."""

SOUND = """\
use std::fmt::{Display, Formatter, Result};
pub struct Handle { #[cfg(unix)] fd: i32, #[cfg(windows)] fd: String }
#[cfg(windows)] fn open() -> Handle { Handle { fd: String::new() } }
#[cfg(unix)] fn seek(to: u8) {}
#[cfg(windows)] fn seek(high: u8, low: u8) {}
#[cfg(windows)] fn rewind() { seek(0, 0) }
#[derive(Clone)] pub struct Key(String);
impl std::ops::Deref for Key { type Target = str; fn deref(&self) -> &str { &self.0 } }
impl Key { pub fn fmt(&mut self) {} pub fn size(&self) -> u8 { 0 } pub fn push(&mut self) {} }
impl Display for Key { fn fmt(&self, f: &mut Formatter) -> Result { Ok(()) } }
trait Size { fn size(&self, unit: u8) -> String; fn push(&mut self, item: u8); }
impl Size for Key { fn size(&self, unit: u8) -> String { String::new() } fn push(&mut self, item: u8) {} }
fn keep(key: Key) {}
fn show(key: &Key, f: &mut Formatter) -> Result { keep(key.to_owned()); key.fmt(f) }
fn measure(key: &Key) -> String { <Key as Size>::size(key, 1) }
"""


def test_review_takes_new_code_as_rustc_does(repo):
    graph = repo.write({"lib.rs": ""}).commit().index()
    repo.write({"lib.rs": SOUND + "fn wrong(key: &mut Key) {\nkey.size(1);\nkey.push(1);\n}\n"})
    found = {(hit.line, hit.confidence) for hit in graph.review().broken}
    assert found == {(6, "possible"), (17, "exact"), (18, "exact")}
    assert "lib.rs::Key.fmt(Display)" in {hit.symbol.id for hit in graph.callees("show")}
