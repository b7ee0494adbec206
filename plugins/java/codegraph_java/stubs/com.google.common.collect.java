package com.google.common.collect;

import java.util.*;
import java.util.stream.Collector;

class ImmutableCollection<E> extends AbstractCollection<E> { ImmutableList<E> asList(); }
class ImmutableList<E> extends ImmutableCollection<E> implements List<E> {
    static class Builder<T> { Builder<T> add(Object... a); Builder<T> addAll(Object all); ImmutableList<T> build(); }
    ImmutableList<E> reverse(); static <T> Builder<T> builder(); static <T> Collector<T, ?, ImmutableList<T>> toImmutableList();
    static <T> ImmutableList<T> of(T... items); static <T> ImmutableList<T> copyOf(Iterable<T> all); static <T> ImmutableList<T> copyOf(Collection<T> all);
    static <T> ImmutableList<T> copyOf(T[] all);
}
class ImmutableSet<E> extends ImmutableCollection<E> implements Set<E> {
    static class Builder<T> { Builder<T> add(Object... a); Builder<T> addAll(Object all); ImmutableSet<T> build(); }
    static <T> Builder<T> builder(); static <T> Collector<T, ?, ImmutableSet<T>> toImmutableSet();
    static <T> ImmutableSet<T> of(T... items); static <T> ImmutableSet<T> copyOf(Iterable<T> all); static <T> ImmutableSet<T> copyOf(Collection<T> all);
    static <T> ImmutableSet<T> copyOf(T[] all);
}
class ImmutableMap<K, V> implements Map<K, V> {}
interface Multimap<K, V> {
    Collection<V> get(K k); Set<K> keySet(); Collection<V> values(); Collection<Map.Entry<K, V>> entries(); Map<K, Collection<V>> asMap();
}
interface ListMultimap<K, V> extends Multimap<K, V> { List<V> get(K k); }
interface SetMultimap<K, V> extends Multimap<K, V> { Set<V> get(K k); }
class Iterables { static <T> T getOnlyElement(Iterable<T> all, T... other); static <T> T getLast(Iterable<T> all, T... other); static <T> T getFirst(Iterable<T> all, T other); }
class Lists { static <T> ArrayList<T> newArrayList(T... items); static <T> ArrayList<T> newArrayList(Iterable<T> all); static <T> List<T> reverse(List<T> all); }
