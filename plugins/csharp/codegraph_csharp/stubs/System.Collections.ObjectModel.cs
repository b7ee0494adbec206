using System.Collections.Generic;
namespace System.Collections.ObjectModel;

class Collection<T> : IList<T>, IReadOnlyList<T> { IList<T> Items; }
class ObservableCollection<T> : Collection<T> {}
class KeyedCollection<K, T> : Collection<T> { T this[K key] { get; } bool TryGetValue(K key, out T item); }
class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T> {}
class ReadOnlyDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {}
