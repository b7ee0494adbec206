using System.Collections.Generic;
namespace System.Collections.Concurrent;

class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {
    V GetOrAdd(K key, Func<K, V> make); V GetOrAdd(K key, V value); V GetOrAdd<A>(K key, Func<K, A, V> make, A argument); bool TryAdd(K key, V value);
    V AddOrUpdate(K key, Func<K, V> make, Func<K, V, V> update); V AddOrUpdate(K key, V value, Func<K, V, V> update); bool TryRemove(K key, out V value);
}
class ConcurrentQueue<T> : IReadOnlyCollection<T> { void Enqueue(T t); bool TryDequeue(out T t); bool TryPeek(out T t); }
class ConcurrentStack<T> : IReadOnlyCollection<T> { void Push(T t); bool TryPop(out T t); bool TryPeek(out T t); }
class ConcurrentBag<T> : IReadOnlyCollection<T> { void Add(T t); bool TryTake(out T t); }
class BlockingCollection<T> : IReadOnlyCollection<T> { T Take(params object[] a); IEnumerable<T> GetConsumingEnumerable(params object[] a); }
