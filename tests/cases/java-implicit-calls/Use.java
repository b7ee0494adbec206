import java.util.Iterator;

class Door implements AutoCloseable { public void close() {} public String toString() { return ""; } }
class Window { public void close() {} public String toString() { return ""; } }
class Cursor implements Iterator<Door> { public boolean hasNext() { return true; } public Door next() { return null; } }
class Hall implements Iterable<Door> { public Cursor iterator() { return new Cursor(); } }
class Alarm implements Runnable { public void run() {} }

class Use {
    void all(Hall hall, Door gate, StringBuilder text, java.util.concurrent.Executor executor) {
        try (Door door = new Door()) {} // possible: Use.java::Door.close; never: Use.java::Window.close
        try (gate) {} // possible: Use.java::Door.close
        for (Door door : hall) {} // possible: Use.java::Hall.iterator; possible: Use.java::Cursor.hasNext; possible: Use.java::Cursor.next
        String label = "door " + gate; // possible: Use.java::Door.toString
        label += gate; // possible: Use.java::Door.toString
        text.append(gate); // possible: Use.java::Door.toString
        executor.execute(new Alarm()); // possible: Use.java::Alarm.run
    }
}
