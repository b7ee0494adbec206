package java.util.function;

@Complete interface Function<T, R> {
    R apply(T t); default <V> Function<T, V> andThen(Function<R, V> f); default <V> Function<V, R> compose(Function<V, T> f);
    static <A> Function<A, A> identity();
}
@Complete interface BiFunction<T, U, R> { R apply(T t, U u); default <V> BiFunction<T, U, V> andThen(Function<R, V> f); }
@Complete interface UnaryOperator<T> extends Function<T, T> { static <A> UnaryOperator<A> identity(); }
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
@Complete interface Supplier<T> { T get(); }
@Complete interface Consumer<T> { void accept(T t); default Consumer<T> andThen(Consumer<T> c); }
@Complete interface BiConsumer<T, U> { void accept(T t, U u); default BiConsumer<T, U> andThen(BiConsumer<T, U> c); }
@Complete interface Predicate<T> {
    boolean test(T t); default Predicate<T> negate(); default Predicate<T> and(Predicate<T> p); default Predicate<T> or(Predicate<T> p);
    static <A> Predicate<A> not(Predicate<A> p); static <A> Predicate<A> isEqual(Object o);
}
interface BiPredicate<T, U> { boolean test(T t, U u); }

interface ToIntFunction<T> { int applyAsInt(T t); }
interface ToLongFunction<T> { long applyAsLong(T t); }
interface ToDoubleFunction<T> { double applyAsDouble(T t); }
interface ToIntBiFunction<T, U> { int applyAsInt(T t, U u); }
interface IntFunction<R> { R apply(int i); }
interface LongFunction<R> { R apply(long l); }
interface DoubleFunction<R> { R apply(double d); }
interface ObjIntConsumer<T> { void accept(T t, int i); }
interface ObjLongConsumer<T> { void accept(T t, long l); }
interface IntConsumer { void accept(int i); }
interface LongConsumer { void accept(long l); }
interface IntPredicate { boolean test(int i); }
interface IntUnaryOperator { int applyAsInt(int i); }
interface BooleanSupplier { boolean getAsBoolean(); }
interface IntSupplier { int getAsInt(); }
interface LongSupplier { long getAsLong(); }
interface DoubleSupplier { double getAsDouble(); }
