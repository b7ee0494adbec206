enum State {
    OPEN("open") { // calls: State.java::State
        @Override
        State next() { // overrides: State.java::State.next
            return SHUT; // references: State.java::State.SHUT
        }
    },
    SHUT("shut");

    State(String label) {}

    State next() {
        return this;
    }
}
