package java.util;

import java.io.Serializable;
import java.util.function.*;
import java.util.stream.*;

@Complete interface Iterator<E> { boolean hasNext(); E next(); default void remove(); default void forEachRemaining(Consumer<E> c); }
interface ListIterator<E> extends Iterator<E> { E previous(); int nextIndex(); int previousIndex(); }
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); }
interface Spliterator<T> { boolean tryAdvance(Consumer<T> c); Spliterator<T> trySplit(); }

interface Collection<E> extends Iterable<E> {
    int size(); boolean isEmpty(); boolean contains(Object o); boolean add(E e); boolean addAll(Collection<E> c); boolean remove(Object o);
    boolean containsAll(Collection<?> c); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c); void clear();
    Iterator<E> iterator(); default boolean removeIf(Predicate<E> p); default Stream<E> stream(); default Stream<E> parallelStream();
    Object[] toArray(); <T> T[] toArray(T[] a); default <T> T[] toArray(IntFunction<T[]> f);
}
interface SequencedCollection<E> extends Collection<E> { E getFirst(); E getLast(); E removeFirst(); E removeLast(); SequencedCollection<E> reversed(); }
interface List<E> extends SequencedCollection<E> {
    E get(int i); E set(int i, E e); E remove(int i); void add(int i, E e); int indexOf(Object o); int lastIndexOf(Object o);
    List<E> subList(int from, int to); List<E> reversed(); ListIterator<E> listIterator(); ListIterator<E> listIterator(int i);
    default void sort(Comparator<E> c); default void replaceAll(UnaryOperator<E> f);
    static <T> List<T> of(T... items); static <T> List<T> copyOf(Collection<T> c);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... items); static <T> Set<T> copyOf(Collection<T> c); }
interface SortedSet<E> extends Set<E>, SequencedCollection<E> {
    E first(); E last(); Comparator<E> comparator(); SortedSet<E> headSet(E e); SortedSet<E> tailSet(E e); SortedSet<E> subSet(E a, E b);
}
interface NavigableSet<E> extends SortedSet<E> {
    E floor(E e); E ceiling(E e); E lower(E e); E higher(E e); E pollFirst(); E pollLast();
    NavigableSet<E> descendingSet(); Iterator<E> descendingIterator();
}
interface Queue<E> extends Collection<E> { boolean offer(E e); E peek(); E poll(); E remove(); E element(); }
interface Deque<E> extends Queue<E>, SequencedCollection<E> {
    void push(E e); E pop(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); Iterator<E> descendingIterator();
}

interface Map<K, V> {
    interface Entry<K, V> {
        K getKey(); V getValue(); V setValue(V v);
        static <A, B> Comparator<Entry<A, B>> comparingByKey(); static <A, B> Comparator<Entry<A, B>> comparingByValue();
    }
    int size(); boolean isEmpty(); boolean containsKey(Object k); V get(Object k); V put(K k, V v); V remove(Object k);
    boolean containsValue(Object v); void putAll(Map<K, V> m); void clear();
    Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
    default V getOrDefault(Object k, V v); default V putIfAbsent(K k, V v); default V replace(K k, V v);
    default V computeIfAbsent(K k, Function<K, V> f); default V computeIfPresent(K k, BiFunction<K, V, V> f);
    default V compute(K k, BiFunction<K, V, V> f); default V merge(K k, V v, BiFunction<V, V, V> f);
    default void forEach(BiConsumer<K, V> c); default void replaceAll(BiFunction<K, V, V> f);
    static <A, B> Map<A, B> of(); static <A, B> Map<A, B> of(A k, B v, Object... more); static <A, B> Map<A, B> copyOf(Map<A, B> m);
    static <A, B> Entry<A, B> entry(A k, B v); static <A, B> Map<A, B> ofEntries(Entry<A, B>... entries);
}
interface SortedMap<K, V> extends Map<K, V> {
    K firstKey(); K lastKey(); Comparator<K> comparator(); SortedMap<K, V> headMap(K k); SortedMap<K, V> tailMap(K k); SortedMap<K, V> subMap(K a, K b);
}
interface NavigableMap<K, V> extends SortedMap<K, V> {
    Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(K k); Entry<K, V> ceilingEntry(K k);
    Entry<K, V> lowerEntry(K k); Entry<K, V> higherEntry(K k); K floorKey(K k); K ceilingKey(K k); NavigableMap<K, V> descendingMap();
}

class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {}
class AbstractMap<K, V> implements Map<K, V> {
    static class SimpleEntry<A, B> implements Entry<A, B> { SimpleEntry(A k, B v) {} }
    static class SimpleImmutableEntry<A, B> implements Entry<A, B> { SimpleImmutableEntry(A k, B v) {} }
}
class ArrayList<E> extends AbstractList<E> implements Cloneable, Serializable { ArrayList(int... n) {} ArrayList(Collection<E> c) {} }
class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable { LinkedList() {} LinkedList(Collection<E> c) {} }
class Vector<E> extends AbstractList<E> implements Cloneable, Serializable { E elementAt(int i); E firstElement(); E lastElement(); Enumeration<E> elements(); }
class Stack<E> extends Vector<E> { E push(E e); E pop(); E peek(); }
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable { ArrayDeque(int... n) {} ArrayDeque(Collection<E> c) {} }
class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
    PriorityQueue(int... n) {} PriorityQueue(Comparator<E> c) {} PriorityQueue(int n, Comparator<E> c) {} PriorityQueue(Collection<E> c) {}
}
class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable { HashSet(float... n) {} HashSet(Collection<E> c) {} }
class LinkedHashSet<E> extends HashSet<E> implements SequencedCollection<E> { LinkedHashSet(float... n) {} LinkedHashSet(Collection<E> c) {} }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable { TreeSet() {} TreeSet(Comparator<E> c) {} TreeSet(Collection<E> c) {} }
class EnumSet<E> extends AbstractSet<E> implements Cloneable, Serializable {
    static <T> EnumSet<T> of(T... items); static <T> EnumSet<T> allOf(Class<T> c); static <T> EnumSet<T> noneOf(Class<T> c);
}
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable { HashMap(float... n) {} HashMap(Map<K, V> m) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> { LinkedHashMap(Object... a) {} LinkedHashMap(Map<K, V> m) {} }
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable { TreeMap() {} TreeMap(Comparator<K> c) {} TreeMap(Map<K, V> m) {} }
class EnumMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class Dictionary<K, V> { Enumeration<K> keys(); Enumeration<V> elements(); }
class Hashtable<K, V> extends Dictionary<K, V> implements Map<K, V>, Cloneable, Serializable {}
class Properties extends Hashtable<Object, Object> { String getProperty(String... a); Set<String> stringPropertyNames(); }

@Complete interface Comparator<T> {
    int compare(T a, T b); default Comparator<T> reversed();
    default Comparator<T> thenComparing(Comparator<T> c); default <U> Comparator<T> thenComparing(Function<T, U> f);
    default <U> Comparator<T> thenComparing(Function<T, U> f, Comparator<U> c); default Comparator<T> thenComparingInt(ToIntFunction<T> f);
    default Comparator<T> thenComparingLong(ToLongFunction<T> f); default Comparator<T> thenComparingDouble(ToDoubleFunction<T> f);
    static <A, U> Comparator<A> comparing(Function<A, U> f); static <A, U> Comparator<A> comparing(Function<A, U> f, Comparator<U> c);
    static <A> Comparator<A> comparingInt(ToIntFunction<A> f); static <A> Comparator<A> comparingLong(ToLongFunction<A> f);
    static <A> Comparator<A> comparingDouble(ToDoubleFunction<A> f); static <A> Comparator<A> naturalOrder(); static <A> Comparator<A> reverseOrder();
    static <A> Comparator<A> nullsFirst(Comparator<A> c); static <A> Comparator<A> nullsLast(Comparator<A> c);
}

final class Optional<T> {
    T get(); T orElse(T t); T orElseGet(Supplier<T> s); T orElseThrow(); T orElseThrow(Supplier<Throwable> s);
    boolean isPresent(); boolean isEmpty(); void ifPresent(Consumer<T> c); void ifPresentOrElse(Consumer<T> c, Runnable r);
    Optional<T> filter(Predicate<T> p); Optional<T> or(Supplier<Optional<T>> s); Stream<T> stream();
    <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f);
    static <U> Optional<U> of(U u); static <U> Optional<U> ofNullable(U u); static <U> Optional<U> empty();
}
class Objects {
    static <T> T requireNonNull(T t); static <T> T requireNonNull(T t, Object message); static <T> T requireNonNullElse(T t, T other);
    static <T> T requireNonNullElseGet(T t, Supplier<T> s); static boolean equals(Object a, Object b);
    static int hash(Object... a); static int hashCode(Object o); static String toString(Object o, String... other);
}
class Arrays {
    static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] a, int... range);
    static IntStream stream(int[] a, int... range); static LongStream stream(long[] a, int... range); static DoubleStream stream(double[] a, int... range);
    static <A> A copyOf(A a, int n); static <A> A copyOfRange(A a, int from, int to); static String toString(Object a);
    static void sort(Object a, int... range); static <T> void sort(T[] a, Comparator<T> c); static <T> void sort(T[] a, int from, int to, Comparator<T> c);
}
class Collections {
    static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap(); static <T> Iterator<T> emptyIterator();
    static <T> List<T> singletonList(T t); static <T> Set<T> singleton(T t); static <K, V> Map<K, V> singletonMap(K k, V v);
    static <T> List<T> nCopies(int n, T t); static <T> ArrayList<T> list(Enumeration<T> e); static <T> Set<T> newSetFromMap(Map<T, Boolean> m);
    static <T> Collection<T> unmodifiableCollection(Collection<T> c); static <T> List<T> unmodifiableList(List<T> l);
    static <T> Set<T> unmodifiableSet(Set<T> s); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> m);
    static <T> List<T> synchronizedList(List<T> l); static <T> Set<T> synchronizedSet(Set<T> s); static <K, V> Map<K, V> synchronizedMap(Map<K, V> m);
    static <T> void sort(List<T> l, Comparator<T>... c); static <T> T min(Collection<T> c, Comparator<T>... order); static <T> T max(Collection<T> c, Comparator<T>... order);
}
class ServiceLoader<S> implements Iterable<S> { Optional<S> findFirst(); static <T> ServiceLoader<T> load(Class<T> c, ClassLoader... l); }

class Date implements Comparable<Date>, Cloneable, Serializable { long getTime(); }
class Calendar implements Comparable<Calendar>, Cloneable, Serializable { Date getTime(); long getTimeInMillis(); int get(int f); TimeZone getTimeZone(); static Calendar getInstance(Object... a); }
class TimeZone implements Cloneable, Serializable { String getID(); static TimeZone getDefault(); static TimeZone getTimeZone(Object id); }
final class Locale implements Cloneable, Serializable { static Locale ROOT, ENGLISH, US; static Locale getDefault(Object... a); }
final class UUID implements Comparable<UUID>, Serializable { static UUID randomUUID(); static UUID fromString(String s); }
class Random implements Serializable { int nextInt(int... a); long nextLong(long... a); double nextDouble(double... a); boolean nextBoolean(); }
