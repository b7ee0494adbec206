use crate::Shape;

pub struct Circle;
pub struct Square;
pub struct Field;

impl Shape for Circle { // implements: src/lib.rs::Shape
    fn area(&self) -> f64 { 3.0 } // overrides: src/lib.rs::Shape.area
}

impl Shape for Square {
    fn area(&self) -> f64 { 4.0 }
}

impl Shape for u8 {
    fn area(&self) -> f64 { 0.0 }
}

impl Square {
    pub fn area(&self) {}
}

impl Field {
    pub fn area(&self) {}
}

impl Iterator for Field {
    type Item = Circle;

    fn next(&mut self) -> Option<Self::Item> { None } // references: src/shapes.rs::Field.Item(Iterator)
}

impl From<u8> for Circle {
    fn from(_: u8) -> Self { Circle }
}

impl From<Square> for Circle {
    fn from(_: Square) -> Self { Circle }
}
