package java.math;

class BigInteger extends Number implements Comparable<BigInteger> { static BigInteger ZERO, ONE, TEN; static BigInteger valueOf(long n); }
class BigDecimal extends Number implements Comparable<BigDecimal> { static BigDecimal ZERO, ONE, TEN; static BigDecimal valueOf(Object... a); }
