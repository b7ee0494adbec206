<?php
namespace App;

class User { function save() {} function copy(): static { return $this; } }
class Admin extends User { function ban() {} function save() { parent::save(); } } // calls: models.php::User.save
class Decoy { function save() {} function ban() {} }

enum Role: string
{
    case Owner = 'owner';
    function label() { return $this->value; }
}

/** @template T of object */
class Box
{
    /** @param T $item */
    function __construct(private $item) {}
    /** @return T */
    function get() { return $this->item; }
}

/** @extends Box<Admin> */
class Admins extends Box {}

interface Source
{
    /** @return User */
    function next();
    /** @param User $user */
    function put($user);
}

class Cache implements Source
{
    function next() { return unserialize(''); }
    function put($user) { $user->save(); } // calls: models.php::User.save
}

class Team implements \IteratorAggregate
{
    private array $members = [];
    function add(User $user) { $this->members[] = $user; }
    function getIterator(): \Traversable { return new \ArrayIterator($this->members); }
}
