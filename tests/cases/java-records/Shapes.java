sealed interface Shape permits Circle, Pair {}

record Point(int x, int y) {
    Point {
        check(x); // calls: Shapes.java::Point.check(int); never: Shapes.java::Point.check(String)
    }

    static void check(int value) {}

    static void check(String value) {}

    void move() {}
}

record Circle(Point centre, int radius) implements Shape {
    public int radius() {
        return radius; // references: Shapes.java::Circle.radius#field
    }

    void move() {}
}

record Pair<T>(T left, T right) implements Shape {}

class Mover {
    Point shape;

    void move(Object value, Circle circle, Pair<Point> pair) {
        circle.centre().move(); // calls: Shapes.java::Circle.centre; calls: Shapes.java::Point.move
        circle.radius(); // calls: Shapes.java::Circle.radius; never: Shapes.java::Circle.radius#field
        pair.left().move(); // calls: Shapes.java::Point.move; never: Shapes.java::Circle.move
        switch (value) {
            case Circle(var centre, int radius) -> centre.move(); // calls: Shapes.java::Point.move
            case Point point when point.x() > 0 -> point.move(); // calls: Shapes.java::Point.move
            default -> {}
        }
        if (value instanceof Circle shape) {
            shape.move(); // calls: Shapes.java::Circle.move
        }
        shape.move(); // calls: Shapes.java::Point.move; never: Shapes.java::Circle.move
        if (!(value instanceof Circle round)) {
            return;
        }
        round.move(); // calls: Shapes.java::Circle.move
    }
}
