<?php

/** @template T = \Illuminate\Contracts\Foundation\Application @param class-string<T> $abstract @return T */
function app($abstract = null, ...$rest) {}
/** @template T @param class-string<T> $name @return T */
function resolve($name, ...$rest) {}
/** @template T @param iterable<mixed, T> $value @return \Illuminate\Support\Collection<int, T> */
function collect($value = []) {}
/** @template T @param T $value @param callable(T): void $callback @return T */
function tap($value, $callback = null) {}
