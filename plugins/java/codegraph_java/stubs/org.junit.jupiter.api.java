package org.junit.jupiter.api;

class Assertions {
    static <T> T assertThrows(Class<T> type, Object... rest); static <T> T assertThrowsExactly(Class<T> type, Object... rest);
    static <T> T assertInstanceOf(Class<T> type, Object... rest);
}
