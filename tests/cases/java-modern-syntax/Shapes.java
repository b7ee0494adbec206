import module java.base;

class Shapes {
    record Point(int x) { void draw() {} }
    record Line(Point start) { void draw() {} }

    static class Base { Base(int size) {} }

    static class Checked extends Base {
        Checked(Point point) {
            point.draw(); // calls: Shapes.java::Shapes.Point.draw
            super(1); // calls: Shapes.java::Shapes.Base.Base
        }
    }

    void draw(Object value, List<Line> lines, Point @Deprecated ... points) {
        points[0].draw(); // calls: Shapes.java::Shapes.Point.draw
        lines.get(0).draw(); // calls: Shapes.java::Shapes.Line.draw
        if (value instanceof Shapes.Line(var start)) start.draw(); // calls: Shapes.java::Shapes.Point.draw
        switch (value) {
            case Shapes.Line(Shapes.Point(int x)) when lines.isEmpty() -> {} // references: Shapes.java::Shapes.Point
            case final Line line -> line.draw(); // calls: Shapes.java::Shapes.Line.draw; never: Shapes.java::Shapes.Point.draw
            case Point _, Base _ -> lines.get(0).draw(); // calls: Shapes.java::Shapes.Line.draw
            default -> {}
        }
    }
}
