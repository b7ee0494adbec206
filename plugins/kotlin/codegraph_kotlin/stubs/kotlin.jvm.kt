package kotlin.jvm

val <T> T.javaClass: Class<T>
val <T> kotlin.reflect.KClass<T>.java: Class<T>
val <T> Class<T>.kotlin: kotlin.reflect.KClass<T>

// also: ImplicitlyActualizedByJvmDeclaration JvmDefault JvmDefaultWithCompatibility JvmDefaultWithoutCompatibility
// also: JvmExposeBoxed JvmField JvmInline JvmMultifileClass JvmName JvmOverloads JvmRecord JvmRepeatable
// also: JvmSerializableLambda JvmStatic JvmSuppressWildcards JvmSynthetic JvmWildcard KotlinReflectionNotSupportedError
// also: PurelyImplements Strictfp Synchronized Transient Volatile annotationClass declaringJavaClass isArrayOf
// also: javaObjectType javaPrimitiveType
