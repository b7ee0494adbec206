<?php
// The part of Laravel that carries the application's types. Paginators and lazy lists count as collections.

namespace Illuminate\Support;

/** @template K
 *  @template V = K
 *  @implements \IteratorAggregate<K, V>
 *  @implements \ArrayAccess<K, V> */
class Collection implements \IteratorAggregate, \ArrayAccess {
    /** @template U @param callable(V): U $callback @return Collection<K, U> */ function map($callback) {}
    /** @param callable(V): bool $callback @return V */ function first($callback = null, ...$rest) {}
    /** @param callable(V): bool $callback @return V */ function last($callback = null, ...$rest) {}
    /** @param callable(V): bool $callback @return static */ function each($callback = null, ...$rest) {}
    /** @param callable(V): bool $callback @return static */ function filter($callback = null, ...$rest) {}
    /** @param callable(V): bool $callback @return static */ function reject($callback = null, ...$rest) {}
    /** @param callable(V): bool $callback @return static */ function sortBy($callback = null, ...$rest) {}
    /** @param callable(V): bool $callback @return static */ function sortByDesc($callback = null, ...$rest) {}
    /** @param callable(V): bool $callback @return static */ function unique($callback = null, ...$rest) {}
    /** @param callable(V): bool $callback @return static */ function keyBy($callback = null, ...$rest) {}
    /** @param callable(V): mixed $callback */ function contains($callback = null, ...$rest) {}
    /** @param callable(V): mixed $callback */ function every($callback = null, ...$rest) {}
    /** @param callable(V): mixed $callback */ function flatMap($callback = null, ...$rest) {}
    /** @param callable(V): mixed $callback */ function mapWithKeys($callback = null, ...$rest) {}
    /** @param callable(V): mixed $callback */ function groupBy($callback = null, ...$rest) {}
    /** @param callable(V): mixed $callback */ function sum($callback = null, ...$rest) {}
    /** @param callable(V): mixed $callback */ function transform($callback = null, ...$rest) {}
    /** @return V */ function get(...$arguments) {}
    /** @return V */ function firstWhere(...$arguments) {}
    /** @return V */ function pop(...$arguments) {}
    /** @return V */ function shift(...$arguments) {}
    /** @return static */ function values(...$arguments) {}
    /** @return static */ function where(...$arguments) {}
    /** @return static */ function whereIn(...$arguments) {}
    /** @return static */ function merge(...$arguments) {}
    /** @return static */ function concat(...$arguments) {}
    /** @return static */ function reverse(...$arguments) {}
    /** @return static */ function take(...$arguments) {}
    /** @return static */ function slice(...$arguments) {}
    /** @return static */ function push(...$arguments) {}
    /** @return array<V> */ function all(...$arguments) {}
}

namespace Illuminate\Database\Eloquent;

/** @template K
 *  @template V = K
 *  @extends \Illuminate\Support\Collection<K, V> */
class Collection extends \Illuminate\Support\Collection {}

/** @template M */
class Builder {
    /** @return static */ function where(...$arguments) {}
    /** @return static */ function orWhere(...$arguments) {}
    /** @return static */ function whereIn(...$arguments) {}
    /** @return static */ function whereNotIn(...$arguments) {}
    /** @return static */ function whereNull(...$arguments) {}
    /** @return static */ function whereNotNull(...$arguments) {}
    /** @return static */ function whereBetween(...$arguments) {}
    /** @return static */ function whereHas(...$arguments) {}
    /** @return static */ function whereDoesntHave(...$arguments) {}
    /** @return static */ function whereRaw(...$arguments) {}
    /** @return static */ function has(...$arguments) {}
    /** @return static */ function with(...$arguments) {}
    /** @return static */ function withCount(...$arguments) {}
    /** @return static */ function withTrashed(...$arguments) {}
    /** @return static */ function onlyTrashed(...$arguments) {}
    /** @return static */ function select(...$arguments) {}
    /** @return static */ function orderBy(...$arguments) {}
    /** @return static */ function orderByDesc(...$arguments) {}
    /** @return static */ function latest(...$arguments) {}
    /** @return static */ function oldest(...$arguments) {}
    /** @return static */ function limit(...$arguments) {}
    /** @return static */ function take(...$arguments) {}
    /** @return static */ function skip(...$arguments) {}
    /** @return static */ function join(...$arguments) {}
    /** @return static */ function leftJoin(...$arguments) {}
    /** @return static */ function groupBy(...$arguments) {}
    /** @return static */ function distinct(...$arguments) {}
    /** @return static */ function when(...$arguments) {}
    /** @return static */ function unless(...$arguments) {}
    /** @return M */ function first(...$arguments) {}
    /** @return M */ function firstOrFail(...$arguments) {}
    /** @return M */ function firstWhere(...$arguments) {}
    /** @return M */ function sole(...$arguments) {}
    /** @return M */ function find(...$arguments) {}
    /** @return M */ function findOrFail(...$arguments) {}
    /** @return M */ function firstOrNew(...$arguments) {}
    /** @return M */ function firstOrCreate(...$arguments) {}
    /** @return M */ function updateOrCreate(...$arguments) {}
    /** @return M */ function create(...$arguments) {}
    /** @return M */ function forceCreate(...$arguments) {}
    /** @return M */ function make(...$arguments) {}
    /** @return Collection<int, M> */ function get(...$arguments) {}
    /** @return Collection<int, M> */ function findMany(...$arguments) {}
    /** @return Collection<int, M> */ function paginate(...$arguments) {}
    /** @return Collection<int, M> */ function simplePaginate(...$arguments) {}
    /** @return Collection<int, M> */ function cursor(...$arguments) {}
}

abstract class Model {
    /** @return Builder<static> */ static function query(...$arguments) {}
    /** @return Builder<static> */ static function newQuery(...$arguments) {}
    /** @return Builder<static> */ static function where(...$arguments) {}
    /** @return Builder<static> */ static function orWhere(...$arguments) {}
    /** @return Builder<static> */ static function whereIn(...$arguments) {}
    /** @return Builder<static> */ static function whereNotIn(...$arguments) {}
    /** @return Builder<static> */ static function whereNull(...$arguments) {}
    /** @return Builder<static> */ static function whereNotNull(...$arguments) {}
    /** @return Builder<static> */ static function whereBetween(...$arguments) {}
    /** @return Builder<static> */ static function whereHas(...$arguments) {}
    /** @return Builder<static> */ static function whereDoesntHave(...$arguments) {}
    /** @return Builder<static> */ static function whereRaw(...$arguments) {}
    /** @return Builder<static> */ static function has(...$arguments) {}
    /** @return Builder<static> */ static function with(...$arguments) {}
    /** @return Builder<static> */ static function withCount(...$arguments) {}
    /** @return Builder<static> */ static function withTrashed(...$arguments) {}
    /** @return Builder<static> */ static function onlyTrashed(...$arguments) {}
    /** @return Builder<static> */ static function select(...$arguments) {}
    /** @return Builder<static> */ static function orderBy(...$arguments) {}
    /** @return Builder<static> */ static function orderByDesc(...$arguments) {}
    /** @return Builder<static> */ static function latest(...$arguments) {}
    /** @return Builder<static> */ static function oldest(...$arguments) {}
    /** @return Builder<static> */ static function limit(...$arguments) {}
    /** @return Builder<static> */ static function take(...$arguments) {}
    /** @return Builder<static> */ static function skip(...$arguments) {}
    /** @return Builder<static> */ static function join(...$arguments) {}
    /** @return Builder<static> */ static function leftJoin(...$arguments) {}
    /** @return Builder<static> */ static function groupBy(...$arguments) {}
    /** @return Builder<static> */ static function distinct(...$arguments) {}
    /** @return static */ static function first(...$arguments) {}
    /** @return static */ static function firstOrFail(...$arguments) {}
    /** @return static */ static function firstWhere(...$arguments) {}
    /** @return static */ static function sole(...$arguments) {}
    /** @return static */ static function find(...$arguments) {}
    /** @return static */ static function findOrFail(...$arguments) {}
    /** @return static */ static function firstOrNew(...$arguments) {}
    /** @return static */ static function firstOrCreate(...$arguments) {}
    /** @return static */ static function updateOrCreate(...$arguments) {}
    /** @return static */ static function create(...$arguments) {}
    /** @return static */ static function forceCreate(...$arguments) {}
    /** @return static */ static function make(...$arguments) {}
    /** @return Collection<int, static> */ static function all(...$arguments) {}
    /** @return Collection<int, static> */ static function get(...$arguments) {}
    /** @return Collection<int, static> */ static function findMany(...$arguments) {}
    /** @return Collection<int, static> */ static function paginate(...$arguments) {}
    /** @return Collection<int, static> */ static function simplePaginate(...$arguments) {}
    /** @return Collection<int, static> */ static function cursor(...$arguments) {}
    /** @return static */ function fill(...$arguments) {}
    /** @return static */ function forceFill(...$arguments) {}
    /** @return static */ function fresh(...$arguments) {}
    /** @return static */ function refresh(...$arguments) {}
    /** @return static */ function replicate(...$arguments) {}
    /** @return static */ function load(...$arguments) {}
    /** @template R @param class-string<R> $related @return Relations\HasOne<R> */ function hasOne($related, ...$rest) {}
    /** @template R @param class-string<R> $related @return Relations\HasMany<R> */ function hasMany($related, ...$rest) {}
    /** @template R @param class-string<R> $related @return Relations\BelongsTo<R> */ function belongsTo($related, ...$rest) {}
    /** @template R @param class-string<R> $related @return Relations\BelongsToMany<R> */ function belongsToMany($related, ...$rest) {}
    /** @template R @param class-string<R> $related @return Relations\HasManyThrough<R> */ function hasManyThrough($related, ...$rest) {}
    /** @template R @param class-string<R> $related @return Relations\MorphOne<R> */ function morphOne($related, ...$rest) {}
    /** @template R @param class-string<R> $related @return Relations\MorphMany<R> */ function morphMany($related, ...$rest) {}
    /** @template R @param class-string<R> $related @return Relations\MorphToMany<R> */ function morphToMany($related, ...$rest) {}
}

namespace Illuminate\Database\Eloquent\Relations;

/** @template M
 *  @extends \Illuminate\Database\Eloquent\Builder<M> */
class Relation extends \Illuminate\Database\Eloquent\Builder {}
/** @template M @extends Relation<M> */ class HasOne extends Relation {}
/** @template M @extends Relation<M> */ class HasMany extends Relation {}
/** @template M @extends Relation<M> */ class BelongsTo extends Relation {}
/** @template M @extends Relation<M> */ class BelongsToMany extends Relation {}
/** @template M @extends Relation<M> */ class HasManyThrough extends Relation {}
/** @template M @extends Relation<M> */ class MorphOne extends Relation {}
/** @template M @extends Relation<M> */ class MorphMany extends Relation {}
/** @template M @extends Relation<M> */ class MorphToMany extends Relation {}
class Pivot extends \Illuminate\Database\Eloquent\Model {}

namespace Illuminate\Database\Eloquent\Factories;

trait HasFactory {
    /** @return Factory<static> */ static function factory(...$arguments) {}
}

/** @template M */
abstract class Factory {
    /** @return static */ function count($count) {}
    /** @return static */ function state($state) {}
    /** @return static */ function for(...$arguments) {}
    /** @return static */ function has(...$arguments) {}
    /** @return M|\Illuminate\Database\Eloquent\Collection<int, M> */ function create(...$arguments) {}
    /** @return M|\Illuminate\Database\Eloquent\Collection<int, M> */ function make(...$arguments) {}
}

namespace Illuminate\Foundation\Auth;

class User extends \Illuminate\Database\Eloquent\Model {}

namespace Illuminate\Contracts\Foundation;

interface Application {
    /** @template T @param class-string<T> $abstract @return T */ function make($abstract, ...$rest) {}
}

namespace Illuminate\Support;

abstract class ServiceProvider { protected \Illuminate\Contracts\Foundation\Application $app; }

namespace Illuminate\Foundation\Testing;

abstract class TestCase {
    protected \Illuminate\Contracts\Foundation\Application $app;
    /** @return static */ function actingAs(...$arguments) {}
    /** @return static */ function be(...$arguments) {}
    /** @return static */ function from(...$arguments) {}
    /** @return static */ function followingRedirects(...$arguments) {}
    /** @return static */ function withHeader(...$arguments) {}
    /** @return static */ function withHeaders(...$arguments) {}
    /** @return static */ function withSession(...$arguments) {}
    /** @return static */ function withToken(...$arguments) {}
    /** @return static */ function withoutMiddleware(...$arguments) {}
    /** @return static */ function withoutExceptionHandling(...$arguments) {}
}
