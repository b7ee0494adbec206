package java.util.concurrent.atomic;

import java.util.function.*;

class AtomicReference<V> {
    AtomicReference() {} AtomicReference(V v) {}
    V get(); V getAndSet(V v); V updateAndGet(UnaryOperator<V> f); V getAndUpdate(UnaryOperator<V> f);
}
class AtomicReferenceArray<E> { E get(int i); E getAndSet(int i, E e); }
class AtomicInteger extends Number { int get(); int incrementAndGet(); int getAndIncrement(); }
class AtomicLong extends Number { long get(); long incrementAndGet(); long getAndIncrement(); }
class AtomicBoolean implements java.io.Serializable { boolean get(); }
