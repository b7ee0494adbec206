Shapes.Point origin = new Shapes.Point(0);

void main() {
    draw(); // calls: Script.java::draw; never: Shapes.java::Shapes.draw
}

void draw() {
    origin.draw(); // calls: Shapes.java::Shapes.Point.draw
}
