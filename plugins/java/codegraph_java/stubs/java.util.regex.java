package java.util.regex;

final class Pattern implements java.io.Serializable {
    Matcher matcher(CharSequence s); String pattern(); String[] split(Object... a); static Pattern compile(Object... a); static String quote(String s);
}
interface MatchResult { String group(Object... a); int start(Object... a); int end(Object... a); }
class Matcher implements MatchResult { boolean find(int... a); boolean matches(); String replaceAll(Object a); String replaceFirst(Object a); }
