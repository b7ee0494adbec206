package java.lang.annotation;

interface Annotation { Class<? extends Annotation> annotationType(); String toString(); }
