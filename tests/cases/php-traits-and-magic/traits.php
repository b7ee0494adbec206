<?php

trait Greets
{
    function hello() { return $this->name(); } // possible: traits.php::Person.name
    function bye() {}
}
trait Waves { function hello() {} function wave() {} }

abstract class Base
{
    function bye() {}
    abstract function wave();
    static function build() { return static::kind() . self::kind(); } // possible: traits.php::Person.kind
    static function kind() {}
}

class Person extends Base
{
    use Greets, Waves { // embeds: traits.php::Greets
        Waves::hello insteadof Greets;
        Greets::hello as greet;
    }
    function name() { parent::bye(); } // calls: traits.php::Base.bye; never: traits.php::Greets.bye
    static function kind() {}
}

function meet(Person $person, Base $base)
{
    $person->hello(); // calls: traits.php::Waves.hello; never: traits.php::Greets.hello
    $person->greet(); // calls: traits.php::Greets.hello
    $person->bye(); // calls: traits.php::Greets.bye; never: traits.php::Base.bye
    $base->wave(); // possible: traits.php::Waves.wave
}
