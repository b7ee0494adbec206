package kotlin.comparisons

fun <T> minOf(first: T, vararg others: T): T
fun <T> maxOf(first: T, vararg others: T): T
fun <T> compareBy(vararg others: Any, selector: (T) -> Any = {}): Comparator<T>
fun <T> compareByDescending(vararg others: Any, selector: (T) -> Any = {}): Comparator<T>
fun <T> Comparator<T>.thenBy(selector: (T) -> Any): Comparator<T>
fun <T> Comparator<T>.thenByDescending(selector: (T) -> Any): Comparator<T>

// also: compareValues compareValuesBy naturalOrder nullsFirst nullsLast reverseOrder then thenComparator thenDescending
