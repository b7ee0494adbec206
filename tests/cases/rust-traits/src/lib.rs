mod shapes;

use shapes::{Circle, Field, Square};

pub trait Shape {
    fn area(&self) -> f64;

    fn describe(&self) -> f64 {
        self.area() // calls: src/lib.rs::Shape.area; possible: src/shapes.rs::Circle.area(Shape)
    }
}

pub trait Solid: Shape {} // extends: src/lib.rs::Shape

pub trait Doubled: Shape {
    fn doubled(&self) {}
}

impl<T: Shape> Doubled for T {}

fn dynamic(shape: Box<dyn Shape>) {
    shape.area(); // calls: src/lib.rs::Shape.area; possible: src/shapes.rs::Square.area(Shape); never: src/shapes.rs::Field.area
}

fn generic<S>(shape: &S, other: impl Shape)
where
    S: std::io::Read + Solid,
{
    shape.area(); // calls: src/lib.rs::Shape.area
    Shape::area(&other); // calls: src/lib.rs::Shape.area; possible: src/shapes.rs::Circle.area(Shape)
}

fn concrete(circle: Circle, square: Square, field: Field) {
    circle.area(); // calls: src/shapes.rs::Circle.area(Shape); never: src/lib.rs::Shape.area
    circle.describe(); // calls: src/lib.rs::Shape.describe
    circle.doubled(); // calls: src/lib.rs::Doubled.doubled
    square.area(); // calls: src/shapes.rs::Square.area; never: src/shapes.rs::Square.area(Shape)
    1u8.area(); // never: src/shapes.rs::Field.area
    for each in field {
        each.area(); // calls: src/shapes.rs::Circle.area(Shape)
    }
    Circle::from(1u8); // calls: src/shapes.rs::Circle.from(From<u8>); never: src/shapes.rs::Circle.from(From<Square>)
}

fn primitive(number: u8) {
    number.area(); // calls: src/shapes.rs::u8.area(Shape)
}

impl<T: Shape> Shape for Box<T> {
    fn area(&self) -> f64 {
        <T as Shape>::area(self) // calls: src/lib.rs::Shape.area
    }
}

fn boxed(field: Box<Field>) {
    field.area(); // calls: src/shapes.rs::Field.area; never: src/lib.rs::T.area(Shape)
}
