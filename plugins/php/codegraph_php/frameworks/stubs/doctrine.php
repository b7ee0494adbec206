<?php

namespace Doctrine\ORM;

/** @template T */
class EntityRepository {
    /** @return T */ function find(...$arguments) {}
    /** @return T */ function findOneBy(...$arguments) {}
    /** @return T[] */ function findAll(...$arguments) {}
    /** @return T[] */ function findBy(...$arguments) {}
    function count(...$arguments): int {}
    function createQueryBuilder(...$arguments): QueryBuilder {}
    function getEntityManager(): EntityManagerInterface {}
}

interface EntityManagerInterface {
    /** @template T @param class-string<T> $className @return T */ function find($className, ...$rest) {}
    /** @template T @param class-string<T> $className @return EntityRepository<T> */ function getRepository($className) {}
}

namespace Doctrine\Bundle\DoctrineBundle\Repository;

/** @template T @extends \Doctrine\ORM\EntityRepository<T> */
class ServiceEntityRepository extends \Doctrine\ORM\EntityRepository {}

namespace Doctrine\Common\Collections;

/** @template K
 *  @template V = K
 *  @extends \IteratorAggregate<K, V>
 *  @extends \ArrayAccess<K, V> */
interface Collection extends \IteratorAggregate, \ArrayAccess {
    /** @param callable(V): bool $test @return static */ function filter($test) {}
    /** @template U @param callable(V): U $change @return Collection<K, U> */ function map($change) {}
    /** @return V */ function first(...$arguments) {}
    /** @return V */ function last(...$arguments) {}
    /** @return V */ function get(...$arguments) {}
    /** @return V[] */ function toArray(...$arguments) {}
    /** @return V[] */ function getValues(...$arguments) {}
}
