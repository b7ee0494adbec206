package java.lang.annotation;

@Complete interface Annotation { Class<? extends Annotation> annotationType(); String toString(); }
