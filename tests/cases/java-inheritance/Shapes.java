interface Named {
    String name();

    default String label() {
        return name(); // calls: Shapes.java::Named.name; possible: Shapes.java::Shape.name
    }
}

abstract class Shape implements Named { // implements: Shapes.java::Named
    int sides;

    Shape() {
        this(0); // calls: Shapes.java::Shape.Shape(int); never: Shapes.java::Shape.Shape()
    }

    Shape(int sides) {
        this.sides = sides; // writes: Shapes.java::Shape.sides
    }

    public String name() { // overrides: Shapes.java::Named.name
        return "shape";
    }

    void scale(int factor) {}
}

class Square extends Shape { // extends: Shapes.java::Shape
    Square() {
        super(4); // calls: Shapes.java::Shape.Shape(int)
        sides++; // writes: Shapes.java::Shape.sides
    }

    Square(String name) { // calls: Shapes.java::Shape.Shape()
    }

    public String name() {
        return super.name(); // calls: Shapes.java::Shape.name; never: Shapes.java::Square.name
    }

    void scale(double factor) {
        scale(2); // calls: Shapes.java::Shape.scale; never: Shapes.java::Square.scale
    }
}

class Tag implements Named {
    public String name() {
        return "tag";
    }

    public String label() {
        return Named.super.label(); // calls: Shapes.java::Named.label; never: Shapes.java::Tag.label
    }
}
