using System.Collections;
using System.Collections.ObjectModel;
using System.Threading.Tasks;
namespace System.Collections.Generic;

[Complete] interface IEnumerable<T> : IEnumerable { IEnumerator<T> GetEnumerator(); }
[Complete] interface IEnumerator<T> : IEnumerator, IDisposable { T Current { get; } }
[Complete] interface IAsyncEnumerable<T> { IAsyncEnumerator<T> GetAsyncEnumerator(params object[] a); IAsyncEnumerator<T> GetEnumerator(); }
[Complete] interface IAsyncEnumerator<T> : IAsyncDisposable { T Current { get; } ValueTask<bool> MoveNextAsync(); }
[Complete] interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
[Complete] interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int i] { get; } }
[Complete] interface ICollection<T> : IEnumerable<T> {
    int Count { get; } bool IsReadOnly { get; } void Add(T t); bool Remove(T t); bool Contains(T t); void Clear(); void CopyTo(T[] a, int i);
}
[Complete] interface IList<T> : ICollection<T> { T this[int i] { get; } int IndexOf(T t); void Insert(int i, T t); void RemoveAt(int i); }
interface ISet<T> : ICollection<T> { bool Add(T t); }
interface IReadOnlySet<T> : IReadOnlyCollection<T> { bool Contains(T t); }
[Complete] interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
    V this[K key] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } bool ContainsKey(K key); bool TryGetValue(K key, out V value);
}
[Complete] interface IDictionary<K, V> : ICollection<KeyValuePair<K, V>> {
    V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; } bool ContainsKey(K key); bool TryGetValue(K key, out V value);
    void Add(K key, V value); bool Remove(K key);
}
[Complete] interface IComparer<in T> { int Compare(T a, T b); }
[Complete] interface IEqualityComparer<in T> { bool Equals(T a, T b); int GetHashCode(T t); }
class Comparer<T> : IComparer<T> { static Comparer<T> Default; static Comparer<T> Create(Comparison<T> c); }
class EqualityComparer<T> : IEqualityComparer<T> { static EqualityComparer<T> Default; }

struct KeyValuePair<K, V> { KeyValuePair(K key, V value); K Key; V Value; K __0; V __1; }
class List<T> : IList<T>, IReadOnlyList<T>, IList {
    T this[int i] { get; } int Count { get; } IEnumerator<T> GetEnumerator(); void Add(T t); void AddRange(IEnumerable<T> items); T[] ToArray(); void Reverse();
    void ForEach(Action<T> f); T Find(Predicate<T> f); List<T> FindAll(Predicate<T> f); int FindIndex(Predicate<T> f); bool Exists(Predicate<T> f);
    int RemoveAll(Predicate<T> f); bool TrueForAll(Predicate<T> f); void Sort(); void Sort(Comparison<T> c); void Sort(IComparer<T> c);
    List<U> ConvertAll<U>(Converter<T, U> f); List<T> GetRange(int from, int count); ReadOnlyCollection<T> AsReadOnly();
}
class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {
    V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; } IEnumerator<KeyValuePair<K, V>> GetEnumerator();
    bool TryAdd(K key, V value); bool Remove(K key); bool Remove(K key, out V value);
}
class SortedDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {}
class SortedList<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { IList<K> Keys { get; } IList<V> Values { get; } }
class HashSet<T> : ISet<T>, IReadOnlySet<T> { int RemoveWhere(Predicate<T> f); }
class SortedSet<T> : ISet<T>, IReadOnlySet<T> { T Min, Max; }
class Queue<T> : IReadOnlyCollection<T> { void Enqueue(T t); T Dequeue(); T Peek(); bool TryDequeue(out T t); bool TryPeek(out T t); }
class Stack<T> : IReadOnlyCollection<T> { void Push(T t); T Pop(); T Peek(); bool TryPop(out T t); bool TryPeek(out T t); }
class PriorityQueue<T, P> { T Dequeue(); T Peek(); bool TryDequeue(out T t, out P priority); }
class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T> { LinkedListNode<T> First, Last; }
class LinkedListNode<T> { T Value; LinkedListNode<T> Next, Previous; }
class KeyNotFoundException : Exception {}
static class CollectionExtensions { static V GetValueOrDefault<K, V>(this IReadOnlyDictionary<K, V> d, K key, params V[] otherwise); }
