package java.text;

class Format { String format(Object value); }
class MessageFormat extends Format { static String format(String pattern, Object... values); }
