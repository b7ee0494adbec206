// The prelude. It must bind every public name of java.lang; members are listed only where they carry a type.
// A parameter list of `Object... a` stands for overloads that all give the same type.
// `@Complete` marks a type whose stub lists every member, so a name that a subclass lacks is not taken for one.
package java.lang;

import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

final class $boolean {} final class $byte {} final class $short {} final class $char {}
final class $int {} final class $long {} final class $float {} final class $double {} final class $null {}
final class $array<T> implements Cloneable, Serializable, Iterable<T> { int length; T[] clone(); T get(int i); }

final class $operators {
    static int promote(int a, int b); static long promote(long a, long b);
    static float promote(float a, float b); static double promote(double a, double b);
    static int plus(int a, int b); static long plus(long a, long b);
    static float plus(float a, float b); static double plus(double a, double b);
    static String plus(String a, Object b); static String plus(Object a, String b); static String plus(String a, String b);
    // Where the labels of a switch are looked up first.
    static <E> E constants(E subject);
    static void constants(String s); static void constants(int i); static void constants(Number n); static void constants(Character c);
}

class Object {
    String toString(); int hashCode(); boolean equals(Object o); Class<?> getClass(); Object clone(); void finalize();
    void wait(long... time); void notify(); void notifyAll();
}
final class Class<T> implements Serializable, java.lang.reflect.Type, java.lang.reflect.AnnotatedElement {
    T cast(Object o); T newInstance(); T[] getEnumConstants(); <U> Class<U> asSubclass(Class<U> c);
    String getName(); String getSimpleName(); String getCanonicalName(); int getModifiers(); ClassLoader getClassLoader();
    Package getPackage(); String getTypeName(); boolean isEnum();
    Class<?> getSuperclass(); Class<?> getComponentType(); Class<?> getEnclosingClass(); Class<?> getDeclaringClass();
    Class<?>[] getInterfaces(); static Class<?> forName(Object... a);
    boolean isInstance(Object o); boolean isAssignableFrom(Class<?> c); boolean isArray(); boolean isInterface(); boolean isPrimitive();
    java.lang.reflect.Type getGenericSuperclass(); java.lang.reflect.Type[] getGenericInterfaces();
    java.lang.reflect.Constructor<T> getConstructor(Object... a); java.lang.reflect.Constructor<T> getDeclaredConstructor(Object... a);
    java.lang.reflect.Method getMethod(Object... a); java.lang.reflect.Method getDeclaredMethod(Object... a);
    java.lang.reflect.Field getField(String n); java.lang.reflect.Field getDeclaredField(String n);
}
@Complete class Enum<E> implements Comparable<E>, Serializable {
    String name(); int ordinal(); int compareTo(E e); Class<E> getDeclaringClass(); Optional<?> describeConstable();
    static E[] values(); static E valueOf(String n); static <T> T valueOf(Class<T> c, String n);
}
@Complete class Record {}

@Complete interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> c); default Spliterator<T> spliterator(); }
@Complete interface Comparable<T> { int compareTo(T o); }
@Complete interface Runnable { void run(); }
@Complete interface AutoCloseable { void close(); }
@Complete interface Cloneable {} interface Readable {} interface ProcessHandle {}
interface Appendable { Appendable append(char c); Appendable append(CharSequence s); Appendable append(CharSequence s, int from, int to); }
interface CharSequence { int length(); char charAt(int i); CharSequence subSequence(int from, int to); default IntStream chars(); default IntStream codePoints(); }

final class String implements CharSequence, Comparable<String>, Serializable {
    int length(); char charAt(int i); int codePointAt(int i); int indexOf(Object... a); int lastIndexOf(Object... a); String toString();
    boolean isEmpty(); boolean isBlank(); boolean contains(CharSequence s); boolean matches(String s); boolean equals(Object o);
    boolean startsWith(Object... a); boolean endsWith(String s); boolean equalsIgnoreCase(String s);
    String substring(int... a); String trim(); String strip(); String intern(); String concat(String s); String repeat(int n);
    String toLowerCase(Object... a); String toUpperCase(Object... a); String formatted(Object... a);
    String replace(Object a, Object b); String replaceAll(String a, String b); String replaceFirst(String a, String b);
    String[] split(Object... a); char[] toCharArray(); byte[] getBytes(Object... a); Stream<String> lines(); <R> R transform(Function<String, R> f);
    static String valueOf(Object... a); static String format(Object... a); static String join(Object... a);
}
final class StringBuilder implements CharSequence, Appendable, Comparable<StringBuilder>, Serializable {
    StringBuilder append(Object o); StringBuilder append(char c); StringBuilder append(CharSequence s); StringBuilder append(Object s, int from, int to);
    StringBuilder insert(Object... a); StringBuilder delete(int a, int b); StringBuilder reverse();
    int length(); char charAt(int i); int indexOf(Object... a); String substring(int... a); String toString();
}
final class StringBuffer implements CharSequence, Appendable, Serializable { StringBuffer append(Object o); StringBuffer append(char c); StringBuffer append(CharSequence s); String toString(); }

@Complete class Number implements Serializable { int intValue(); long longValue(); float floatValue(); double doubleValue(); short shortValue(); byte byteValue(); }
final class Byte extends Number implements Comparable<Byte> { static byte MIN_VALUE, MAX_VALUE; static Byte valueOf(Object... a); static byte parseByte(Object... a); }
final class Short extends Number implements Comparable<Short> { static short MIN_VALUE, MAX_VALUE; static Short valueOf(Object... a); static short parseShort(Object... a); }
final class Integer extends Number implements Comparable<Integer> {
    static int MIN_VALUE, MAX_VALUE; static Integer valueOf(Object... a); static int parseInt(Object... a);
    static int compare(int a, int b); static String toString(int i, int... radix); static String toHexString(int i);
}
final class Long extends Number implements Comparable<Long> {
    static long MIN_VALUE, MAX_VALUE; static Long valueOf(Object... a); static long parseLong(Object... a); static String toString(long l, int... radix);
}
final class Float extends Number implements Comparable<Float> {
    static float MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY;
    static Float valueOf(Object o); static float parseFloat(String s); static int floatToIntBits(float f); static String toString(float f);
}
final class Double extends Number implements Comparable<Double> {
    static double MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY;
    static Double valueOf(Object o); static double parseDouble(String s); static long doubleToLongBits(double d); static String toString(double d);
}
final class Boolean implements Comparable<Boolean>, Serializable {
    static Boolean TRUE, FALSE; boolean booleanValue(); static Boolean valueOf(Object o); static boolean parseBoolean(String s); static String toString(boolean b);
}
final class Character implements Comparable<Character>, Serializable {
    static char MIN_VALUE, MAX_VALUE; char charValue(); static Character valueOf(char c); static String toString(int c); static char[] toChars(int c);
    static char toLowerCase(char c); static int toLowerCase(int c); static char toUpperCase(char c); static int toUpperCase(int c);
}
class Math {
    static int min(int a, int b); static long min(long a, long b); static float min(float a, float b); static double min(double a, double b);
    static int max(int a, int b); static long max(long a, long b); static float max(float a, float b); static double max(double a, double b);
    static int abs(int a); static long abs(long a); static float abs(float a); static double abs(double a);
    static int round(float a); static long round(double a);
    static double PI, E; static double pow(double a, double b); static double sqrt(double a); static double floor(double a); static double ceil(double a);
}
class System {
    static PrintStream out, err; static InputStream in; static long currentTimeMillis(); static long nanoTime();
    static String getProperty(String... a); static String getenv(String n); static Map<String, String> getenv(); static String lineSeparator();
}
class Thread implements Runnable { enum State {} static Thread currentThread(); String getName(); ClassLoader getContextClassLoader(); }
class ThreadLocal<T> { T get(); void set(T t); T initialValue(); static <S> ThreadLocal<S> withInitial(Supplier<S> s); }
class InheritableThreadLocal<T> extends ThreadLocal<T> {}
class ClassValue<T> { T get(Class<?> c); T computeValue(Class<?> c); }
class ScopedValue<T> { T get(); T orElse(T t); }
class ClassLoader { Class<?> loadClass(String n); InputStream getResourceAsStream(String n); }
class Void {} class IO {} class Module {} class ModuleLayer {} class Package {} class Process {} class ProcessBuilder {}
class Runtime {} class RuntimePermission {} class SecurityManager {} class StackTraceElement {} class StackWalker {}
class StrictMath {} class ThreadGroup {}

@interface Deprecated {} @interface FunctionalInterface {} @interface Override {} @interface SafeVarargs {} @interface SuppressWarnings {}

@Complete class Throwable implements Serializable {
    String getMessage(); String getLocalizedMessage(); Throwable getCause(); Throwable initCause(Throwable t); Throwable fillInStackTrace();
    StackTraceElement[] getStackTrace(); void setStackTrace(StackTraceElement[] trace); void printStackTrace(Object... out);
    Throwable[] getSuppressed(); void addSuppressed(Throwable t);
}
@Complete class Exception extends Throwable {} @Complete class RuntimeException extends Exception {} @Complete class Error extends Throwable {}
class CloneNotSupportedException extends Exception {} class InterruptedException extends Exception {}
class ReflectiveOperationException extends Exception {} class ClassNotFoundException extends ReflectiveOperationException {}
class IllegalAccessException extends ReflectiveOperationException {} class InstantiationException extends ReflectiveOperationException {}
class NoSuchFieldException extends ReflectiveOperationException {} class NoSuchMethodException extends ReflectiveOperationException {}
class ArithmeticException extends RuntimeException {} class ArrayStoreException extends RuntimeException {}
class ClassCastException extends RuntimeException {} class EnumConstantNotPresentException extends RuntimeException {}
@Complete class IllegalArgumentException extends RuntimeException {} class IllegalCallerException extends RuntimeException {}
class IllegalMonitorStateException extends RuntimeException {} @Complete class IllegalStateException extends RuntimeException {}
class IndexOutOfBoundsException extends RuntimeException {} class LayerInstantiationException extends RuntimeException {}
class MatchException extends RuntimeException {} class NegativeArraySizeException extends RuntimeException {}
class NullPointerException extends RuntimeException {} class SecurityException extends RuntimeException {}
class TypeNotPresentException extends RuntimeException {} class UnsupportedOperationException extends RuntimeException {}
class WrongThreadException extends RuntimeException {}
class IllegalThreadStateException extends IllegalArgumentException {} class NumberFormatException extends IllegalArgumentException {}
class ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {} class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {}
class AssertionError extends Error {} class ThreadDeath extends Error {} class LinkageError extends Error {} class VirtualMachineError extends Error {}
class InternalError extends VirtualMachineError {} class OutOfMemoryError extends VirtualMachineError {}
class StackOverflowError extends VirtualMachineError {} class UnknownError extends VirtualMachineError {}
class BootstrapMethodError extends LinkageError {} class ClassCircularityError extends LinkageError {} class ClassFormatError extends LinkageError {}
class ExceptionInInitializerError extends LinkageError {} class IncompatibleClassChangeError extends LinkageError {}
class NoClassDefFoundError extends LinkageError {} class UnsatisfiedLinkError extends LinkageError {} class VerifyError extends LinkageError {}
class UnsupportedClassVersionError extends ClassFormatError {} class AbstractMethodError extends IncompatibleClassChangeError {}
class IllegalAccessError extends IncompatibleClassChangeError {} class InstantiationError extends IncompatibleClassChangeError {}
class NoSuchFieldError extends IncompatibleClassChangeError {} class NoSuchMethodError extends IncompatibleClassChangeError {}
