package java.lang.ref;

class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> {}
class SoftReference<T> extends Reference<T> {}
