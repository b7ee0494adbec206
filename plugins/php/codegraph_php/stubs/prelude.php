<?php
// The part of PHP's library that carries types. A final class, and an interface, lists all its members.

final class string_ {}
final class number_ {}
final class null_ {}

/** @template V
 *  @implements Traversable<mixed, V> */
final class array_ implements Traversable { /** @return V */ function offsetGet($key) {} }

/** @template K
 *  @template V = K */
interface Traversable { /** @return V */ function current(); }

/** @template K
 *  @template V = K
 *  @extends Traversable<K, V> */
interface Iterator extends Traversable { /** @return V */ function current(); function key(); function next(); function rewind(); function valid(); }

/** @template K
 *  @template V = K
 *  @extends Traversable<K, V> */
interface IteratorAggregate extends Traversable { /** @return Traversable<K, V> */ function getIterator(); }

/** @template K
 *  @template V = K */
interface ArrayAccess { /** @return V */ function offsetGet($key); function offsetSet($key, $value); function offsetExists($key); function offsetUnset($key); }

interface Countable { function count(): int; }
interface Stringable { function __toString(): string; }
interface JsonSerializable { function jsonSerialize(); }

/** @property string $name
 *  @property mixed $value */
interface BackedEnum {
    /** @return static[] */ static function cases();
    static function from($value): static;
    static function tryFrom($value): static;
}

/** @template K
 *  @template V = K
 *  @implements Iterator<K, V> */
class Generator implements Iterator {}

/** @template K
 *  @template V = K
 *  @implements Iterator<K, V>
 *  @implements ArrayAccess<K, V> */
class ArrayIterator implements Iterator, ArrayAccess { /** @param array<V> $array */ function __construct($array = []) {} }

/** @template K
 *  @template V = K
 *  @implements IteratorAggregate<K, V>
 *  @implements ArrayAccess<K, V> */
class ArrayObject implements IteratorAggregate, ArrayAccess { /** @param array<V> $array */ function __construct($array = []) {} }

/** @template V
 *  @implements Iterator<int, V>
 *  @implements ArrayAccess<int, V> */
class SplDoublyLinkedList implements Iterator, ArrayAccess {
    /** @return V */ function pop() {}
    /** @return V */ function shift() {}
    /** @return V */ function top() {}
    /** @return V */ function bottom() {}
}
/** @template V
 *  @extends SplDoublyLinkedList<V> */
class SplQueue extends SplDoublyLinkedList { /** @return V */ function dequeue() {} }
/** @template V
 *  @extends SplDoublyLinkedList<V> */
class SplStack extends SplDoublyLinkedList {}

/** @template K
 *  @template V
 *  @implements Iterator<int, K>
 *  @implements ArrayAccess<K, V> */
class SplObjectStorage implements Iterator, ArrayAccess {}

/** @template T */
class WeakReference {
    /** @template U @param U $object @return WeakReference<U> */ static function create($object) {}
    /** @return T */ function get() {}
}

class Closure {
    /** @template F @param F $callback @return F */ static function fromCallable($callback) {}
    /** @template F @param F $closure @return F */ static function bind($closure, ...$rest) {}
}

/** @template T @template U @param callable(T): U $callback @param array<T> $array @return array<U> */
function array_map($callback, $array, ...$arrays) {}
/** @template T @param array<T> $array @param callable(T): bool $callback @return array<T> */
function array_filter($array, $callback = null, $mode = 0) {}
/** @template T @template U @param array<T> $array @param callable(U, T): U $callback @param U $initial @return U */
function array_reduce($array, $callback, $initial = null) {}
/** @template T @param array<T> $array @param callable(T): bool $callback @return T */
function array_find($array, $callback) {}
/** @template T @param array<T> $array @param callable(T): bool $callback */
function array_any($array, $callback): bool {}
/** @template T @param array<T> $array @param callable(T): bool $callback */
function array_all($array, $callback): bool {}
/** @template T @param array<T> $array @param callable(T): void $callback */
function array_walk(&$array, $callback, $argument = null) {}
/** @param callable(): void $callback */
function array_walk_recursive(&$array, $callback, $argument = null) {}
/** @template T @param array<T> $array @param callable(T, T): int $callback */
function usort(&$array, $callback) {}
/** @template T @param array<T> $array @param callable(T, T): int $callback */
function uasort(&$array, $callback) {}
/** @param callable(): int $callback */
function uksort(&$array, $callback) {}
/** @param callable(): string $callback */
function preg_replace_callback($pattern, $callback, $subject, ...$rest) {}
/** @param callable(): bool $callback */
function set_error_handler($callback, $levels = 0) {}
/** @param callable(): void $callback */
function set_exception_handler($callback) {}
/** @param callable(): void $callback */
function spl_autoload_register($callback = null, ...$rest) {}
/** @param callable(): void $callback */
function register_shutdown_function($callback, ...$arguments) {}
/** @param callable(): string $callback */
function ob_start($callback = null, ...$rest) {}

/** @template T @param array<T> ...$arrays @return array<T> */ function array_merge(...$arrays) {}
/** @template T @param array<T> ...$arrays @return array<T> */ function array_replace(...$arrays) {}
/** @template T @param array<T> $array @return array<T> */ function array_values($array) {}
/** @template T @param array<T> $array @return array<T> */ function array_reverse($array, ...$rest) {}
/** @template T @param array<T> $array @return array<T> */ function array_slice($array, ...$rest) {}
/** @template T @param array<T> $array @return array<T> */ function array_splice(&$array, ...$rest) {}
/** @template T @param array<T> $array @return array<T> */ function array_unique($array, ...$rest) {}
/** @template T @param array<T> $array @return array<T> */ function array_diff($array, ...$rest) {}
/** @template T @param array<T> $array @return array<T> */ function array_diff_key($array, ...$rest) {}
/** @template T @param array<T> $array @return array<T> */ function array_intersect_key($array, ...$rest) {}
/** @template T @param array<T> $array @return array<array<T>> */ function array_chunk($array, ...$rest) {}
/** @template T @param array<T> $array @return T */ function array_pop(&$array) {}
/** @template T @param array<T> $array @return T */ function array_shift(&$array) {}
/** @template T @param array<T> $array @return T */ function current($array) {}
/** @template T @param array<T> $array @return T */ function reset(&$array) {}
/** @template T @param array<T> $array @return T */ function end(&$array) {}
/** @template T @param array<T> $array @return T */ function next(&$array) {}
/** @template T @param Traversable<mixed, T> $iterator @return array<T> */ function iterator_to_array($iterator, ...$rest) {}
/** @template T @param T $object @return class-string<T> */ function get_class($object = null) {}
