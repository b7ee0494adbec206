package tool;

class Tool {
    void run() {
        time.Clock.tick(); // calls: old/src/main/java/time/Clock.java::Clock.tick; never: new/src/main/java/time/Clock.java::Clock.tick
    }
}
