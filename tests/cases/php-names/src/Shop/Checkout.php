<?php
namespace App\Shop;

use App\Billing;
use App\Billing\{Cart as Invoice, function tax as billed}; // imports: src/Billing/Cart.php::Cart
use Psr\Log\LoggerInterface; // external: Psr.Log.LoggerInterface

require_once dirname(__DIR__) . '/helpers.php'; // imports: src/helpers.php

function pay(LoggerInterface $log, \PDO $db)
{
    (new Cart)->total(); // calls: src/Shop/Cart.php::Cart.total; never: src/Billing/Cart.php::Cart.total
    (new Invoice)->total(); // calls: src/Billing/Cart.php::Cart.total
    (new Billing\Cart)->total(); // calls: src/Billing/Cart.php::Cart.total
    (new namespace\Cart)->total(); // calls: src/Shop/Cart.php::Cart.total
    \APP\shop\CART::CREATE()->Total(); // calls: src/Shop/Cart.php::Cart.create; calls: src/Shop/Cart.php::Cart.total
    Cart::total; // references: src/Shop/Cart.php::Cart.total#constant
    tax(); // calls: src/helpers.php::tax; never: src/Billing/Cart.php::tax
    billed(); // calls: src/Billing/Cart.php::tax
    STRLEN('a'); // calls: src/Shop/Cart.php::strlen
    \strlen('a'); // external: strlen
    LIMIT + VERSION; // references: src/Shop/Cart.php::LIMIT; references: src/helpers.php::VERSION
    $log->total(); // external: Psr.Log.LoggerInterface.total
    $db->query('a'); // external: PDO.query
    new Gone(); // unresolved: Gone
    $unassigned->total(); // unresolved: total
}
