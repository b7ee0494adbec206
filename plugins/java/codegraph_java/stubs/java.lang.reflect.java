package java.lang.reflect;

import java.lang.annotation.Annotation;

interface Type {}
interface ParameterizedType extends Type { Type getRawType(); Type getOwnerType(); Type[] getActualTypeArguments(); }
interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface TypeVariable<D> extends Type { Type[] getBounds(); String getName(); }
interface AnnotatedElement {
    <A extends Annotation> A getAnnotation(Class<A> c); <A extends Annotation> A getDeclaredAnnotation(Class<A> c);
    <A extends Annotation> A[] getAnnotationsByType(Class<A> c); Annotation[] getAnnotations();
}
interface Member { String getName(); int getModifiers(); Class<?> getDeclaringClass(); }
class AccessibleObject implements AnnotatedElement {}
final class Field extends AccessibleObject implements Member { Object get(Object o); Class<?> getType(); Type getGenericType(); }
class Executable extends AccessibleObject implements Member { Class<?>[] getParameterTypes(); Parameter[] getParameters(); }
final class Method extends Executable { Object invoke(Object... a); Class<?> getReturnType(); Type getGenericReturnType(); }
final class Constructor<T> extends Executable { T newInstance(Object... a); }
class Parameter implements AnnotatedElement { Class<?> getType(); String getName(); }
