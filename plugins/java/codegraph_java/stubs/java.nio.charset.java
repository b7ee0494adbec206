package java.nio.charset;

class Charset implements Comparable<Charset> { String name(); String displayName(Object... a); static Charset forName(String n); static Charset defaultCharset(); }
class StandardCharsets { static Charset UTF_8, UTF_16, UTF_16BE, UTF_16LE, US_ASCII, ISO_8859_1; }
