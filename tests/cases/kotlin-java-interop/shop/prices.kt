@file:JvmName("Prices")
package shop

@JvmName("roundUp")
fun round(cents: Int) = cents
