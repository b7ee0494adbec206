// `A` is an array type, such as `[Item; 4]`.
struct SmallVec<A>;
impl<A> std::ops::Deref for SmallVec<A> { type Target = A; fn deref(&self) -> &A; }
