package java.util.stream;

import java.util.*;
import java.util.function.*;

interface Stream<T> extends AutoCloseable {
    Stream<T> filter(Predicate<T> p); Stream<T> takeWhile(Predicate<T> p); Stream<T> dropWhile(Predicate<T> p); Stream<T> peek(Consumer<T> c);
    Stream<T> sorted(); Stream<T> sorted(Comparator<T> c); Stream<T> distinct(); Stream<T> limit(long n); Stream<T> skip(long n);
    Stream<T> parallel(); Stream<T> sequential(); Stream<T> unordered(); Stream<T> onClose(Runnable r);
    <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); <R> Stream<R> mapMulti(BiConsumer<T, Consumer<R>> f);
    IntStream mapToInt(ToIntFunction<T> f); LongStream mapToLong(ToLongFunction<T> f); DoubleStream mapToDouble(ToDoubleFunction<T> f);
    void forEach(Consumer<T> c); void forEachOrdered(Consumer<T> c); long count(); Iterator<T> iterator(); List<T> toList();
    boolean anyMatch(Predicate<T> p); boolean allMatch(Predicate<T> p); boolean noneMatch(Predicate<T> p);
    Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c);
    Optional<T> reduce(BinaryOperator<T> f); T reduce(T first, BinaryOperator<T> f); <U> U reduce(U first, BiFunction<U, T, U> f, BinaryOperator<U> g);
    <R, A> R collect(Collector<T, A, R> c); <R> R collect(Supplier<R> s, BiConsumer<R, T> add, BiConsumer<R, R> merge);
    Object[] toArray(); <A> A[] toArray(IntFunction<A[]> f);
    static <A> Stream<A> of(A... items); static <A> Stream<A> ofNullable(A a); static <A> Stream<A> empty();
    static <A> Stream<A> concat(Stream<A> a, Stream<A> b); static <A> Stream<A> generate(Supplier<A> s);
    static <A> Stream<A> iterate(A first, UnaryOperator<A> f); static <A> Stream<A> iterate(A first, Predicate<A> p, UnaryOperator<A> f);
}
interface IntStream extends AutoCloseable {
    IntStream filter(IntPredicate p); IntStream map(IntUnaryOperator f); IntStream parallel(); void forEach(IntConsumer c);
    <R> Stream<R> mapToObj(IntFunction<R> f); Stream<Integer> boxed(); int sum(); int[] toArray();
    static IntStream range(int from, int to); static IntStream rangeClosed(int from, int to); static IntStream of(int... items);
}
interface LongStream extends AutoCloseable {
    <R> Stream<R> mapToObj(LongFunction<R> f); Stream<Long> boxed(); long sum(); long[] toArray(); static LongStream range(long from, long to);
}
interface DoubleStream extends AutoCloseable { <R> Stream<R> mapToObj(DoubleFunction<R> f); Stream<Double> boxed(); double sum(); double[] toArray(); }
class StreamSupport { static <T> Stream<T> stream(Spliterator<T> s, boolean parallel); }

interface Collector<T, A, R> {}
class Collectors {
    static <T> Collector<T, ?, List<T>> toList(); static <T> Collector<T, ?, List<T>> toUnmodifiableList();
    static <T> Collector<T, ?, Set<T>> toSet(); static <T> Collector<T, ?, Set<T>> toUnmodifiableSet();
    static <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> s);
    static Collector<CharSequence, ?, String> joining(CharSequence... a); static <T> Collector<T, ?, Long> counting();
    static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> k, Function<T, V> v);
    static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> k, Function<T, V> v, BinaryOperator<V> merge, Object... factory);
    static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(Function<T, K> k, Function<T, V> v, BinaryOperator<V>... merge);
    static <T, K, V> Collector<T, ?, Map<K, V>> toConcurrentMap(Function<T, K> k, Function<T, V> v, BinaryOperator<V>... merge);
    static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> k);
    static <T, K, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> k, Collector<T, ?, D> c);
    static <T, K, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> k, Object factory, Collector<T, ?, D> c);
    static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> p);
    static <T, D> Collector<T, ?, Map<Boolean, D>> partitioningBy(Predicate<T> p, Collector<T, ?, D> c);
    static <T, U, R> Collector<T, ?, R> mapping(Function<T, U> f, Collector<U, ?, R> c);
    static <T, R> Collector<T, ?, R> filtering(Predicate<T> p, Collector<T, ?, R> c);
    static <T, R, F> Collector<T, ?, F> collectingAndThen(Collector<T, ?, R> c, Function<R, F> f);
    static <T> Collector<T, ?, Optional<T>> minBy(Comparator<T> c); static <T> Collector<T, ?, Optional<T>> maxBy(Comparator<T> c);
    static <T> Collector<T, ?, Integer> summingInt(ToIntFunction<T> f); static <T> Collector<T, ?, Long> summingLong(ToLongFunction<T> f);
    static <T> Collector<T, ?, Double> summingDouble(ToDoubleFunction<T> f); static <T> Collector<T, ?, Double> averagingDouble(ToDoubleFunction<T> f);
}
