"""`cargo` is on the path."""

import pytest

from codegraph.plugin import Breadth

LIBRARY = """
    mod deep;
    #[cfg(feature = "extra")]
    mod optional;
    #[path = "odd/place.rs"]
    mod moved;

    pub fn log(name: &str) {
        use std::io::Write;
        let log = std::fs::OpenOptions::new().append(true).open(std::env::var("RAN").unwrap());
        log.unwrap().write_all(format!("{name}\\n").as_bytes()).unwrap();
    }
    pub fn work(name: &str) { log(name) }
"""
MANIFEST = """
    [package]
    name = "shop"
    version = "0.1.0"
    edition = "2021"
    [features]
    extra = []
    slow = []
    [[test]]
    name = "renamed"
    path = "tests/needs.rs"
    required-features = ["slow"]
"""


def case(name, crate="crate"):
    return f'#[test] fn runs() {{ {crate}::work("{name}") }} #[test] fn other() {{ {crate}::log("other") }}'


@pytest.mark.parametrize("breadth", Breadth)
def test_cargo(sample, breadth):
    sample.write(
        {
            "Cargo.toml": '[workspace]\nmembers = ["shop"]\nresolver = "2"',
            "shop/Cargo.toml": MANIFEST,
            "shop/src/lib.rs": LIBRARY,
            "shop/src/deep.rs": "mod inner;",
            "shop/src/deep/inner.rs": f"#[cfg(test)] mod tests {{ {case('deep')} }}",
            "shop/src/optional/mod.rs": case("optional"),
            "shop/src/odd/place.rs": case("moved"),
            "shop/src/main.rs": f"fn main() {{}} {case('main', 'shop')}",
            "shop/src/bin/tool.rs": f"fn main() {{}} {case('tool', 'shop')}",
            "shop/tests/needs.rs": case("needs", "shop"),
            "shop/tests/api/main.rs": "mod login;",
            "shop/tests/api/login.rs": f'#![cfg(feature = "extra")]\n{case("login", "shop")}',
        }
    )
    ran = sample.ran(breadth)
    assert ran - {"other"} == {"deep", "optional", "moved", "main", "tool", "needs", "login"}
    assert ("other" in ran) == (breadth > Breadth.TESTS)
