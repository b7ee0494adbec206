class Part {
    Part() {}

    Part(int size) {}
}

class Wheel extends Part {} // calls: Parts.java::Part.Part(); never: Parts.java::Part.Part(int)

class Tyre extends Wheel {
    Tyre() {
        super(); // calls: Parts.java::Wheel; never: Parts.java::Part.Part()
    }
}

class Hub implements Runnable {
    Hub() {
        super(); // external: java.lang.Object
    }

    public void run() {}
}

record Size(int inches) {
    Size() {
        this(16); // calls: Parts.java::Size; never: Parts.java::Size.Size
    }
}
