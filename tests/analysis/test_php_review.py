"""What `review` finds broken in PHP. A line that must be found ends in `// broken`."""

FILES = {
    "composer.json": '{"autoload": {"psr-4": {"App\\\\": "src/"}}}',
    "src/Cart.php": """<?php
namespace App;
interface Priced { function price();«→ function tax();» }
class Cart implements Priced { // broken
    function price() {}
    function «total→sum»() {}
    function «count→COUNT»() {}
    function add($item«→, $amount») {}
    function drop($item«, $amount→») {}
    function find($«name→code») {}
    function label(«int→string» $text) {}
    «public→private» function clear() {}
    «public→protected» function reset() {}
}
«class Coupon {}→»
""",
    "src/Checkout.php": """<?php
namespace App;
function pay(Cart $cart) {
    $cart->total(); // broken
    $cart->count();
    $cart->add(1); // broken
    $cart->drop(1, 2);
    $cart->find(name: 'a'); // broken
    $cart->label(1);
    $cart->clear(); // broken
    $cart->reset(); // broken
    new Coupon; // broken
}
class Basket extends Cart { function close() { $this->reset(); } function tax() {} }
""",
}


def test_it_finds_what_php_would_refuse(edited_repo):
    lines = [(path, n, line) for path, text in FILES.items() for n, line in enumerate(text.split("\n"), 1)]
    expected = {(path, n) for path, n, line in lines if line.endswith("// broken")}
    assert {(hit.file, hit.line) for hit in edited_repo(FILES).review().broken} == expected
