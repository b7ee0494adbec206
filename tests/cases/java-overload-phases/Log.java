import java.util.List;

class Log {
    void put(int value) {}
    void put(long value) {}
    void put(char value) {}
    void put(String value) {}
    void put(Object value) {}
    void put(int[] values) {}
    void put(String[] values) {}

    void all(Object first) {}
    void all(String... names) {}

    void box(long value) {}
    void box(Integer value) {}

    void use(short small, Integer boxed, String name, List<String> names, int[] counts, Log[] logs) {
        put(small); // calls: Log.java::Log.put(int)
        put(1 + 2L); // calls: Log.java::Log.put(long); never: Log.java::Log.put(int)
        put('a' + 1); // calls: Log.java::Log.put(int); never: Log.java::Log.put(char)
        put(name.charAt(0)); // calls: Log.java::Log.put(char)
        put(small + name); // calls: Log.java::Log.put(String)
        put(boxed); // calls: Log.java::Log.put(Object); never: Log.java::Log.put(int)
        put(names.get(0)); // calls: Log.java::Log.put(String); never: Log.java::Log.put(Object)
        put((Object) name); // calls: Log.java::Log.put(Object)
        put(counts); // calls: Log.java::Log.put(int[])
        put(counts[0]); // calls: Log.java::Log.put(int)
        put(name.split(",")); // calls: Log.java::Log.put(String[])
        put(logs); // calls: Log.java::Log.put(Object); never: Log.java::Log.put(String[])
        all(name); // calls: Log.java::Log.all(Object)
        all(name, name); // calls: Log.java::Log.all(String...)
        all(new String[0]); // calls: Log.java::Log.all(String...)
        box(1); // calls: Log.java::Log.box(long); never: Log.java::Log.box(Integer)
    }
}
