using System.Collections;
using System.Collections.Generic;
using System.Linq.Expressions;
namespace System.Linq;

[Complete] interface IOrderedEnumerable<T> : IEnumerable<T> {}
[Complete] interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
interface IQueryable : IEnumerable {}
interface IQueryable<T> : IEnumerable<T>, IQueryable {}
interface IOrderedQueryable<T> : IQueryable<T> {}

static class Enumerable {
    static IEnumerable<T> Empty<T>(); static IEnumerable<int> Range(int from, int count); static IEnumerable<T> Repeat<T>(T t, int count);
    extension(IEnumerable s) { IEnumerable<R> OfType<R>(); IEnumerable<R> Cast<R>(); }
    extension<T>(IOrderedEnumerable<T> s) { IOrderedEnumerable<T> ThenBy<K>(Func<T, K> f, params object[] a); IOrderedEnumerable<T> ThenByDescending<K>(Func<T, K> f, params object[] a); }
    extension<T>(IEnumerable<T> s) {
        IEnumerable<R> Select<R>(Func<T, R> f); IEnumerable<R> Select<R>(Func<T, int, R> f);
        IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> f); IEnumerable<R> SelectMany<C, R>(Func<T, IEnumerable<C>> f, Func<T, C, R> g);
        IEnumerable<T> Where(Func<T, bool> f); IEnumerable<T> Where(Func<T, int, bool> f); IEnumerable<T> TakeWhile(Func<T, bool> f); IEnumerable<T> SkipWhile(Func<T, bool> f);
        IEnumerable<T> Take(int n); IEnumerable<T> Skip(int n); IEnumerable<T> TakeLast(int n); IEnumerable<T> SkipLast(int n); IEnumerable<T> Reverse(); IEnumerable<T[]> Chunk(int n);
        IEnumerable<T> Distinct(params object[] a); IEnumerable<T> DistinctBy<K>(Func<T, K> f, params object[] a); IEnumerable<T> DefaultIfEmpty(params object[] a);
        IEnumerable<T> Concat(IEnumerable<T> t); IEnumerable<T> Union(IEnumerable<T> t, params object[] a); IEnumerable<T> Except(IEnumerable<T> t, params object[] a);
        IEnumerable<T> Intersect(IEnumerable<T> t, params object[] a); IEnumerable<T> Append(T t); IEnumerable<T> Prepend(T t); IEnumerable<T> AsEnumerable();
        IOrderedEnumerable<T> OrderBy<K>(Func<T, K> f, params object[] a); IOrderedEnumerable<T> OrderByDescending<K>(Func<T, K> f, params object[] a); IOrderedEnumerable<T> Order(params object[] a);
        IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> f); IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> f, IEqualityComparer<K> c);
        IEnumerable<IGrouping<K, E>> GroupBy<K, E>(Func<T, K> f, Func<T, E> g); IEnumerable<R> GroupBy<K, R>(Func<T, K> f, Func<K, IEnumerable<T>, R> g);
        IEnumerable<R> Join<U, K, R>(IEnumerable<U> t, Func<T, K> f, Func<U, K> g, Func<T, U, R> h);
        IEnumerable<R> GroupJoin<U, K, R>(IEnumerable<U> t, Func<T, K> f, Func<U, K> g, Func<T, IEnumerable<U>, R> h);
        IEnumerable<(T First, U Second)> Zip<U>(IEnumerable<U> t); IEnumerable<R> Zip<U, R>(IEnumerable<U> t, Func<T, U, R> f);
        T First(); T First(Func<T, bool> f); T FirstOrDefault(); T FirstOrDefault(Func<T, bool> f); T Last(); T Last(Func<T, bool> f); T LastOrDefault(); T LastOrDefault(Func<T, bool> f);
        T Single(); T Single(Func<T, bool> f); T SingleOrDefault(); T SingleOrDefault(Func<T, bool> f); T ElementAt(int i); T ElementAtOrDefault(int i);
        bool Any(); bool Any(Func<T, bool> f); bool All(Func<T, bool> f); int Count(); int Count(Func<T, bool> f); bool Contains(T t, params object[] a); bool SequenceEqual(IEnumerable<T> t, params object[] a);
        T Min(); R Min<R>(Func<T, R> f); T Max(); R Max<R>(Func<T, R> f); T MinBy<K>(Func<T, K> f); T MaxBy<K>(Func<T, K> f); T Sum(); R Sum<R>(Func<T, R> f); double Average(); double Average<R>(Func<T, R> f);
        T Aggregate(Func<T, T, T> f); A Aggregate<A>(A seed, Func<A, T, A> f);
        List<T> ToList(); T[] ToArray(); HashSet<T> ToHashSet(params object[] a); IQueryable<T> AsQueryable();
        Dictionary<K, T> ToDictionary<K>(Func<T, K> f); Dictionary<K, T> ToDictionary<K>(Func<T, K> f, IEqualityComparer<K> c); Dictionary<K, V> ToDictionary<K, V>(Func<T, K> f, Func<T, V> g, params object[] a);
        ILookup<K, T> ToLookup<K>(Func<T, K> f); ILookup<K, V> ToLookup<K, V>(Func<T, K> f, Func<T, V> g);
    }
}

// The operators that keep a query a query, and those that run it.
static class Queryable {
    extension<T>(IOrderedQueryable<T> s) { IOrderedQueryable<T> ThenBy<K>(Expression<Func<T, K>> f); IOrderedQueryable<T> ThenByDescending<K>(Expression<Func<T, K>> f); }
    extension(IQueryable s) { IQueryable<R> OfType<R>(); IQueryable<R> Cast<R>(); }
    extension<T>(IQueryable<T> s) {
        IQueryable<R> Select<R>(Expression<Func<T, R>> f); IQueryable<T> Where(Expression<Func<T, bool>> f); IQueryable<T> Take(int n); IQueryable<T> Skip(int n); IQueryable<T> Distinct();
        IQueryable<R> SelectMany<R>(Expression<Func<T, IEnumerable<R>>> f); IQueryable<R> SelectMany<C, R>(Expression<Func<T, IEnumerable<C>>> f, Expression<Func<T, C, R>> g);
        IOrderedQueryable<T> OrderBy<K>(Expression<Func<T, K>> f); IOrderedQueryable<T> OrderByDescending<K>(Expression<Func<T, K>> f); IQueryable<IGrouping<K, T>> GroupBy<K>(Expression<Func<T, K>> f);
        IQueryable<R> Join<U, K, R>(IEnumerable<U> t, Expression<Func<T, K>> f, Expression<Func<U, K>> g, Expression<Func<T, U, R>> h);
        IQueryable<T> Concat(IEnumerable<T> t); IQueryable<T> Union(IEnumerable<T> t); IQueryable<T> DefaultIfEmpty();
    }
}
