class Door {
    static final int OPEN = 1;

    void next() {}

    void swing(State state, int code) {
        state.next(); // calls: State.java::State.next; possible: State.java::State.OPEN.next
        State.valueOf("OPEN").next(); // calls: State.java::State.next; never: Door.java::Door.next
        for (var each : State.values()) {
            each.next(); // calls: State.java::State.next
        }
        switch (state) {
            case OPEN: // references: State.java::State.OPEN
        }
        switch (code) {
            case OPEN: // references: Door.java::Door.OPEN
        }
    }
}
