<?php
namespace App;

class Service
{
    private $untyped;
    /** @var array<string, list<Admin>> */
    private array $byRole;

    function __construct(private readonly User $promoted, Admin $admin) { $this->untyped = $admin; }

    /**
     * @template T
     * @param class-string<T> $class
     * @return T
     */
    function make(string $class) { return new $class(); }

    /**
     * @param User[] $users
     * @param array{Admin, Decoy} $pair
     * @param callable(Admin): void $each
     */
    function run(array $users, array $pair, $each, ?Admins $admins, Team $team, Cache $cache, $any)
    {
        $this->promoted->save(); // calls: models.php::User.save; possible: models.php::Admin.save; never: models.php::Decoy.save
        $this->untyped->copy()->ban(); // calls: models.php::Admin.ban
        $this->byRole['a'][0]->ban(); // calls: models.php::Admin.ban
        $this->make(Admin::class)->ban(); // calls: models.php::Admin.ban
        (new Box(new Admin))->get()->ban(); // calls: models.php::Admin.ban
        $admins?->get()->ban(); // calls: models.php::Admin.ban
        $cache->next()->save(); // calls: models.php::User.save
        Role::from('owner')->label(); // calls: models.php::Role.label
        Role::Owner->label(); // calls: models.php::Role.label
        array_map(fn ($user) => $user->save(), $users); // calls: models.php::User.save
        $this->run([], each: function () use ($admins) { $admins->get(); }); // calls: models.php::Box.get
        [$first] = $pair;
        $first->ban(); // calls: models.php::Admin.ban; never: models.php::Decoy.ban
        foreach ($team as $member) { // possible: models.php::Team.getIterator
            $member->save(); // calls: models.php::User.save
        }
        /** @var Decoy $found */
        $found = $any->find();
        $found->ban(); // calls: models.php::Decoy.ban
        match (true) {
            $any instanceof Decoy => $any->ban(), // calls: models.php::Decoy.ban; never: models.php::Admin.ban
            default => null,
        };
        if (!$any instanceof Admin) {
            throw new Failure(); // raises: service.php::Failure
        }
        $any->ban(); // calls: models.php::Admin.ban
    }
}

class Failure extends \RuntimeException {}
