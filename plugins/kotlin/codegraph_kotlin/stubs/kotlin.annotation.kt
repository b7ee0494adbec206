package kotlin.annotation

// also: AnnotationRetention AnnotationTarget MustBeDocumented Repeatable Retention Target
