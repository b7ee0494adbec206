struct Slab<T>;
impl<T> Slab<T> {
    fn new() -> Self;
    fn index(&self) -> &T; fn remove(&mut self) -> T;
    fn get(&self) -> Option<&T>; fn get_mut(&mut self) -> Option<&mut T>;
    fn iter(&self) -> impl Iterator<Item = (usize, T)>; fn iter_mut(&mut self) -> impl Iterator<Item = (usize, T)>;
}
