namespace System.Collections;

[Complete] interface IEnumerable { IEnumerator GetEnumerator(); }
[Complete] interface IEnumerator { object Current { get; } bool MoveNext(); void Reset(); }
interface ICollection : IEnumerable { int Count { get; } }
interface IList : ICollection { object this[int i] { get; } }
interface IDictionary : ICollection { object this[object key] { get; } ICollection Keys { get; } ICollection Values { get; } }
class ArrayList : IList {}
class Hashtable : IDictionary {}
