impl<T> Iterator<T> {
    fn collect_vec(self) -> Vec<T>;
    fn sorted(self) -> impl Iterator<Item = T>; fn unique(self) -> impl Iterator<Item = T>;
    fn dedup(self) -> impl Iterator<Item = T>;
    fn sorted_by(self, f: impl Fn(&T, &T)) -> impl Iterator<Item = T>;
    fn sorted_by_key(self, f: impl Fn(&T)) -> impl Iterator<Item = T>;
    fn unique_by(self, f: impl Fn(&T)) -> impl Iterator<Item = T>;
}
