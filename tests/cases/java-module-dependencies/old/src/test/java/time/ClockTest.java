package time;

class ClockTest {
    void ticks() {
        Clock.tick(); // calls: old/src/main/java/time/Clock.java::Clock.tick; never: new/src/main/java/time/Clock.java::Clock.tick
    }
}
