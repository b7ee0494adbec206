using System.Collections.Generic;
namespace System.Threading.Tasks;

class TaskAwaiter<T> { T GetResult(); }
class Task : IDisposable {
    TaskAwaiter<Void> GetAwaiter();
    static Task CompletedTask; static Task<T> FromResult<T>(T t); static Task Delay(params object[] a); Task ConfigureAwait(object o); AggregateException Exception;
    static Task Run(Action f, params object[] a); static Task Run(Func<Task> f, params object[] a); static Task<T> Run<T>(Func<T> f, params object[] a); static Task<T> Run<T>(Func<Task<T>> f, params object[] a);
    static Task WhenAll(IEnumerable<Task> t); static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> t); static Task WhenAll(params Task[] t); static Task<T[]> WhenAll<T>(params Task<T>[] t);
    Task ContinueWith(Action<Task> f, params object[] a);
}
class Task<T> : Task { T Result; TaskAwaiter<T> GetAwaiter(); Task<T> ConfigureAwait(object o); Task<T> WaitAsync(params object[] a); Task<R> ContinueWith<R>(Func<Task<T>, R> f, params object[] a); }
struct ValueTask { TaskAwaiter<Void> GetAwaiter(); static ValueTask CompletedTask; static ValueTask<T> FromResult<T>(T t); Task AsTask(); ValueTask ConfigureAwait(bool b); }
struct ValueTask<T> { T Result; TaskAwaiter<T> GetAwaiter(); ValueTask<T> ConfigureAwait(bool b); Task<T> AsTask(); }
class TaskCompletionSource<T> { Task<T> Task; }
class Parallel { static ParallelLoopResult ForEach<T>(IEnumerable<T> s, Action<T> f); static Task ForEachAsync<T>(IEnumerable<T> s, Func<T, CancellationToken, ValueTask> f); }
static class TaskAsyncEnumerableExtensions { extension<T>(IAsyncEnumerable<T> s) { IAsyncEnumerable<T> ConfigureAwait(bool b); IAsyncEnumerable<T> WithCancellation(CancellationToken t); } }
