package kotlin.reflect

interface KClass<T> {
    val simpleName: String
    val qualifiedName: String
    val objectInstance: T
}
interface KType {
    val annotations: List<Annotation>
    val arguments: List<KTypeProjection>
}
class KTypeProjection(val type: KType)

fun <T> typeOf(): KType
