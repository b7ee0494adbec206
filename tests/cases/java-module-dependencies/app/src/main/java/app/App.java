package app;

import time.Clock;

class App {
    void run() {
        Clock.tick(); // calls: new/src/main/java/time/Clock.java::Clock.tick; never: old/src/main/java/time/Clock.java::Clock.tick
    }
}
