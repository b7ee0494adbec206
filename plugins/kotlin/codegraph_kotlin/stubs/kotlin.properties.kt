package kotlin.properties

@Complete fun interface ReadOnlyProperty<in T, V> {
    abstract fun getValue(thisRef: T, property: kotlin.reflect.KProperty<*>): V
}
@Complete interface ReadWriteProperty<in T, V> : ReadOnlyProperty<T, V> {
    abstract fun setValue(thisRef: T, property: kotlin.reflect.KProperty<*>, value: V)
}
@Complete fun interface PropertyDelegateProvider<in T, D> {
    abstract fun provideDelegate(thisRef: T, property: kotlin.reflect.KProperty<*>): D
}
object Delegates {
    fun <T> notNull(): ReadWriteProperty<Any, T>
    fun <T> observable(initialValue: T, onChange: (kotlin.reflect.KProperty<*>, T, T) -> Unit): ReadWriteProperty<Any, T>
}
