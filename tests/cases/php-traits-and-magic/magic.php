<?php

class Proxy
{
    function __call($name, $arguments) {}
    static function __callStatic($name, $arguments) {}
    function __get($name) {}
    function __invoke() {}
    function __toString() {}
    function visitText() {}
    function other() {}

    function visit($kind) { $this->{'visit' . $kind}(); } // possible: magic.php::Proxy.visitText
}

function clean() {}
function apply($callback) { $callback(); } // possible: magic.php::Proxy.other

function run(Proxy $proxy)
{
    $proxy->missing(); // calls: magic.php::Proxy.__call
    Proxy::missing(); // calls: magic.php::Proxy.__callStatic; never: magic.php::Proxy.__call
    $proxy->colour; // possible: magic.php::Proxy.__get
    $proxy(); // calls: magic.php::Proxy.__invoke
    "a {$proxy}"; // possible: magic.php::Proxy.__toString
    apply($proxy->other(...)); // never: magic.php::Proxy.other; references: magic.php::Proxy.other
    usort($list, [$proxy, 'visit']); // possible: magic.php::Proxy.visit
    array_map('clean', []); // possible: magic.php::clean
    call_user_func([new Proxy, 'other']); // possible: magic.php::Proxy.other
    (new class extends Proxy { function other() {} })->other(); // calls: magic.php::run.<class>.other
}
