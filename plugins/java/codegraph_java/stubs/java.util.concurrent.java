package java.util.concurrent;

import java.util.*;
import java.util.function.*;

@Complete interface Callable<V> { V call(); }
@Complete interface Executor { void execute(Runnable r); }
interface ExecutorService extends Executor, AutoCloseable {
    <T> Future<T> submit(Callable<T> c); Future<?> submit(Runnable r); <T> List<Future<T>> invokeAll(Collection<Callable<T>> c, Object... limit);
}
interface ScheduledExecutorService extends ExecutorService {}
interface Future<V> { V get(); V get(long n, TimeUnit unit); boolean isDone(); }
class FutureTask<V> implements Future<V>, Runnable {}
class ForkJoinTask<V> implements Future<V> { V join(); V invoke(); }
class RecursiveTask<V> extends ForkJoinTask<V> { V compute(); }
enum TimeUnit { ; long toNanos(long n); long toMillis(long n); long toSeconds(long n); }

// Every stage is typed as a future, so that one list of methods serves both.
interface CompletionStage<T> {
    <U> CompletableFuture<U> thenApply(Function<T, U> f); <U> CompletableFuture<U> thenApplyAsync(Function<T, U> f, Executor... e);
    <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> f); <U> CompletableFuture<U> thenComposeAsync(Function<T, CompletionStage<U>> f, Executor... e);
    CompletableFuture<Void> thenAccept(Consumer<T> c); CompletableFuture<Void> thenAcceptAsync(Consumer<T> c, Executor... e);
    <U, V> CompletableFuture<V> thenCombine(CompletionStage<U> other, BiFunction<T, U, V> f); <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> f);
    CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> c); CompletableFuture<T> exceptionally(Function<Throwable, T> f); CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
    T join(); T getNow(T other); CompletableFuture<T> orTimeout(long n, TimeUnit unit);
    static <U> CompletableFuture<U> supplyAsync(Supplier<U> s, Executor... e); static <U> CompletableFuture<U> completedFuture(U u);
}

interface ConcurrentMap<K, V> extends Map<K, V> {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> { static <T> Set<T> newKeySet(int... n); }
class ConcurrentSkipListMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, NavigableMap<K, V> {}
class ConcurrentSkipListSet<E> extends AbstractSet<E> implements NavigableSet<E> {}
class CopyOnWriteArrayList<E> implements List<E> {}
class CopyOnWriteArraySet<E> extends AbstractSet<E> {}
class ConcurrentLinkedQueue<E> extends AbstractQueue<E> {}
class ConcurrentLinkedDeque<E> extends AbstractCollection<E> implements Deque<E> {}
interface BlockingQueue<E> extends Queue<E> { E take(); E poll(long n, TimeUnit unit); }
interface BlockingDeque<E> extends BlockingQueue<E>, Deque<E> {}
class ArrayBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {}
class LinkedBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {}
class PriorityBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {}
class LinkedBlockingDeque<E> extends AbstractQueue<E> implements BlockingDeque<E> {}
