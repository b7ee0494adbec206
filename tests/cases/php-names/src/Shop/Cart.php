<?php
namespace App\Shop;

const LIMIT = 3;

class Cart
{
    const total = 1;
    public $total = 0;

    function total() { return $this->total; } // references: src/Shop/Cart.php::Cart.total#property
    static function create(): static { return new static(); }
}

function strlen($text) {}
