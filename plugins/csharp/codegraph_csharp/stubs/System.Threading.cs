namespace System.Threading;

struct CancellationToken { static CancellationToken None; bool IsCancellationRequested; void ThrowIfCancellationRequested(); }
class CancellationTokenSource : IDisposable { CancellationToken Token; }
class AsyncLocal<T> { T Value; }
class ThreadLocal<T> { ThreadLocal(Func<T> make, params bool[] a); T Value; }
class Interlocked { static T Exchange<T>(ref T place, T value); static T CompareExchange<T>(ref T place, T value, T expected); static T Increment<T>(ref T place); }
class Volatile { static T Read<T>(ref T place); }
