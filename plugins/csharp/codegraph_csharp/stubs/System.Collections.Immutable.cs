using System.Collections.Generic;
namespace System.Collections.Immutable;

struct ImmutableArray<T> : IReadOnlyList<T> { static ImmutableArray<T> Empty; int Length; ImmutableArray<T> Add(T t); }
class ImmutableList<T> : IReadOnlyList<T> { static ImmutableList<T> Empty; ImmutableList<T> Add(T t); }
class ImmutableHashSet<T> : IReadOnlySet<T> { static ImmutableHashSet<T> Empty; ImmutableHashSet<T> Add(T t); }
class ImmutableDictionary<K, V> : IReadOnlyDictionary<K, V> { static ImmutableDictionary<K, V> Empty; ImmutableDictionary<K, V> Add(K key, V value); }
static class ImmutableArray { static ImmutableArray<T> Create<T>(params T[] a); static ImmutableArray<T> ToImmutableArray<T>(this IEnumerable<T> s); }
static class ImmutableList { static ImmutableList<T> Create<T>(params T[] a); static ImmutableList<T> ToImmutableList<T>(this IEnumerable<T> s); }
