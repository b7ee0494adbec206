// The names that need no `use`. Only members that carry a type are listed, unless a type is `#[complete]`.
// An `#[open]` trait has more methods than it lists.
// `branch`, `awaited` and `called` serve `?`, `.await` and a call. Parameters that tell nothing are left out.

use std::ops::Deref;
pub use std::fmt::Debug;
pub use std::hash::Hash;
pub use std::{
    assert, assert_eq, assert_ne, cfg, column, compile_error, concat, dbg, debug_assert, debug_assert_eq,
    debug_assert_ne, env, eprint, eprintln, file, format, format_args, include, include_bytes, include_str,
    line, matches, module_path, option_env, panic, print, println, stringify, thread_local, todo, try,
    unimplemented, unreachable, vec, write, writeln,
};

struct bool; struct char; struct f32; struct f64;
struct i8; struct i16; struct i32; struct i64; struct i128; struct isize;
struct u8; struct u16; struct u32; struct u64; struct u128; struct usize;
impl bool { fn then<T>(self, f: impl Fn() -> T) -> Option<T>; fn then_some<T>(self, value: T) -> Option<T>; }

fn drop<T>(value: T);
fn size_of<T>() -> usize; fn size_of_val() -> usize; fn align_of<T>() -> usize; fn align_of_val() -> usize;

// What blanket implementations give to any value.
trait Any {
    fn clone(&self) -> Self;
    fn to_owned(&self) -> Self;
    fn to_string(&self) -> String;
    fn into<T>(self) -> T;
    fn try_into<T>(self) -> Result<T>;
    fn from<T>(value: T) -> Self;
    fn try_from<T>(value: T) -> Result<Self>;
    fn borrow(&self) -> &Self;
    fn borrow_mut(&mut self) -> &mut Self;
    fn type_id(&self);
    // Those of a reference or a guard, which is taken to be its value.
    fn deref_mut(&mut self) -> &mut Self;
}

trait Copy {} trait Send {} trait Sized {} trait Sync {}
trait Unpin {} trait Eq {}
trait Fn {} trait FnMut {} trait FnOnce {} trait AsyncFn {} trait AsyncFnMut {} trait AsyncFnOnce {}
// Whatever can be cloned has its own `to_owned`, which comes before that of a `Deref` target.
trait Clone { fn clone(&self) -> Self; fn clone_from(&mut self, source: &Self); fn to_owned(&self) -> Self; }
trait Default { fn default() -> Self; }
trait Drop { fn drop(&mut self); }
trait PartialEq { fn eq(&self) -> bool; fn ne(&self) -> bool; }
trait PartialOrd { fn partial_cmp(&self); fn lt(&self); fn le(&self); fn gt(&self); fn ge(&self); }
trait Ord { fn cmp(&self); fn max(self) -> Self; fn min(self) -> Self; fn clamp(self) -> Self; }
trait AsRef<T> { fn as_ref(&self) -> &T; }
trait AsMut<T> { fn as_mut(&mut self) -> &mut T; }
trait From<T> { fn from(value: T) -> Self; }
trait Into<T> { fn into(self) -> T; }
trait TryFrom<T> { fn try_from(value: T) -> Result<Self>; }
trait TryInto<T> { fn try_into(self) -> Result<T>; }
trait ToOwned { fn to_owned(&self); }
trait ToString { fn to_string(&self) -> String; }
trait Extend<T> { fn extend(&mut self); }
trait FromIterator<T> { fn from_iter() -> Self; }
#[open]
trait Future {
    type Output;
    fn poll(self) -> std::task::Poll<Self::Output>;
    fn awaited(self) -> Self::Output;
    // Dependencies add these.
    fn instrument(self) -> Self; fn boxed(self) -> Self; fn fuse(self) -> Self;
}

// What these patterns hold is not known, unless the matched value is.
type Some = _; type Ok = _; type Err = _;

fn Some<T>(value: T) -> Option<T>;
const None: Option;
enum Option<T> { None, Some(T) }
impl<T> Option<T> {
    fn branch(self) -> T;
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self, default: T) -> T;
    fn unwrap_or_else(self, f: impl Fn()) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_unchecked(self) -> T;
    fn insert(&mut self) -> &mut T;
    fn get_or_insert(&mut self) -> &mut T;
    fn get_or_insert_with(&mut self, f: impl Fn()) -> &mut T;
    fn get_or_insert_default(&mut self) -> &mut T;
    fn as_ref(&self) -> Self;
    fn as_mut(&mut self) -> Self;
    fn as_deref(&self) -> Self;
    fn as_deref_mut(&mut self) -> Self;
    fn as_pin_mut(self) -> Self;
    fn as_slice(&self) -> &[T];
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn take(&mut self) -> Self;
    fn replace(&mut self) -> Self;
    fn or(self) -> Self;
    fn xor(self) -> Self;
    fn or_else(self, f: impl Fn()) -> Self;
    fn filter(self, f: impl Fn(&T)) -> Self;
    fn inspect(self, f: impl Fn(&T)) -> Self;
    fn take_if(&mut self, f: impl Fn(&T)) -> Self;
    fn flatten(self) -> T;
    fn is_some(&self) -> bool;
    fn is_none(&self) -> bool;
    fn is_some_and(self, f: impl Fn(T)) -> bool;
    fn is_none_or(self, f: impl Fn(T)) -> bool;
    fn and<U>(self, other: Option<U>) -> Option<U>;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
    fn map<U>(self, f: impl Fn(T) -> U) -> Option<U>;
    fn map_or<U>(self, default: U, f: impl Fn(T) -> U) -> U;
    fn map_or_else<U>(self, default: impl Fn() -> U, f: impl Fn(T) -> U) -> U;
    fn and_then<U>(self, f: impl Fn(T) -> Option<U>) -> Option<U>;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, f: impl Fn() -> E) -> Result<T, E>;
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&mut self) -> impl Iterator<Item = T>;
}
impl<T> IntoIterator for Option<T> { type Item = T; }

fn Ok<T>(value: T) -> Result<T>;
fn Err<T, E>(error: E) -> Result<T, E>;
enum Result<T, E> { Ok(T), Err(E) }
impl<T, E> Result<T, E> {
    fn branch(self) -> T;
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self, default: T) -> T;
    fn unwrap_or_else(self, f: impl Fn(E)) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_err(self) -> E;
    fn expect_err(self) -> E;
    fn as_ref(&self) -> Self;
    fn as_mut(&mut self) -> Self;
    fn as_deref(&self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn inspect(self, f: impl Fn(&T)) -> Self;
    fn inspect_err(self, f: impl Fn(&E)) -> Self;
    fn is_ok(&self) -> bool;
    fn is_err(&self) -> bool;
    fn is_ok_and(self, f: impl Fn(T)) -> bool;
    fn is_err_and(self, f: impl Fn(E)) -> bool;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn or(self) -> Result<T>;
    fn and<U>(self, other: Result<U>) -> Result<U, E>;
    fn map<U>(self, f: impl Fn(T) -> U) -> Result<U, E>;
    fn map_or<U>(self, default: U, f: impl Fn(T) -> U) -> U;
    fn map_or_else<U>(self, default: impl Fn(E) -> U, f: impl Fn(T) -> U) -> U;
    fn map_err<F>(self, f: impl Fn(E) -> F) -> Result<T, F>;
    fn and_then<U>(self, f: impl Fn(T) -> Result<U>) -> Result<U, E>;
    fn or_else<F>(self, f: impl Fn(E) -> Result<T, F>) -> Result<T, F>;
    fn iter(&self) -> impl Iterator<Item = T>;
}
impl<T, E> IntoIterator for Result<T, E> { type Item = T; }

#[complete]
struct Box<T>;
impl<T> Deref for Box<T> { type Target = T; fn deref(&self) -> &T; fn deref_mut(&mut self) -> &mut T; }
impl<T> Box<T> {
    const called: T;
    fn new(value: T) -> Self;
    fn pin(value: T) -> Self;
    fn default() -> Self;
    fn clone(&self) -> Self;
    fn as_ref(&self) -> &T;
    fn as_mut(&mut self) -> &mut T;
    fn from() -> Self;
    fn from_raw(raw: *mut T) -> Self;
    fn into_raw(boxed: Self) -> *mut T;
    fn into_pin(boxed: Self) -> Self;
    fn leak(boxed: Self) -> &mut T;
}

struct str;
impl str {
    fn trim(&self) -> &str; fn trim_start(&self) -> &str; fn trim_end(&self) -> &str;
    fn trim_matches(&self) -> &str; fn trim_start_matches(&self) -> &str; fn trim_end_matches(&self) -> &str;
    fn strip_prefix(&self) -> Option<&str>; fn strip_suffix(&self) -> Option<&str>;
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    fn to_owned(&self) -> String; fn replace(&self) -> String;
    fn to_lowercase(&self) -> String; fn to_uppercase(&self) -> String;
    fn as_bytes(&self) -> &[u8];
    fn bytes(&self) -> impl Iterator<Item = u8>;
    fn chars(&self) -> impl Iterator<Item = char>;
    fn char_indices(&self) -> impl Iterator<Item = (usize, char)>;
    fn lines(&self) -> impl Iterator<Item = &str>;
    fn split(&self) -> impl Iterator<Item = &str>;
    fn splitn(&self) -> impl Iterator<Item = &str>;
    fn rsplit(&self) -> impl Iterator<Item = &str>;
    fn split_whitespace(&self) -> impl Iterator<Item = &str>;
    fn split_once(&self) -> Option<(&str, &str)>;
    fn parse<F>(&self) -> Result<F>;
}

struct String;
impl Deref for String { type Target = str; fn deref(&self) -> &str; }
impl String {
    fn new() -> Self;
    fn with_capacity() -> Self;
    fn from_utf8() -> Result<Self>;
    fn as_str(&self) -> &str;
    fn add(self) -> Self;
}

// Arrays and slices.
struct slice<T>;
impl<T> slice<T> {
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    fn index(&self) -> &T;
    fn get(&self) -> Option<&T>; fn get_mut(&mut self) -> Option<&mut T>;
    fn get_unchecked(&self) -> &T; fn get_unchecked_mut(&mut self) -> &mut T;
    fn first(&self) -> Option<&T>; fn first_mut(&mut self) -> Option<&mut T>;
    fn last(&self) -> Option<&T>; fn last_mut(&mut self) -> Option<&mut T>;
    fn split_first(&self) -> Option<(&T, &[T])>; fn split_last(&self) -> Option<(&T, &[T])>;
    fn split_at(&self) -> (&[T], &[T]); fn split_at_mut(&mut self) -> (&mut [T], &mut [T]);
    fn as_ref(&self) -> &[T]; fn as_slice(&self) -> &[T];
    fn to_vec(&self) -> Vec<T>; fn to_owned(&self) -> Vec<T>; fn into_vec(self) -> Vec<T>;
    fn iter(&self) -> impl Iterator<Item = &T>; fn iter_mut(&mut self) -> impl Iterator<Item = &mut T>;
    fn chunks(&self) -> impl Iterator<Item = &[T]>; fn chunks_mut(&mut self) -> impl Iterator<Item = &mut [T]>;
    fn chunks_exact(&self) -> impl Iterator<Item = &[T]>; fn windows(&self) -> impl Iterator<Item = &[T]>;
    fn map<U>(self, f: impl Fn(T) -> U) -> [U];
    fn sort_by(&mut self, f: impl Fn(&T, &T)); fn sort_unstable_by(&mut self, f: impl Fn(&T, &T));
    fn sort_by_key(&mut self, f: impl Fn(&T)); fn sort_unstable_by_key(&mut self, f: impl Fn(&T));
    fn sort_by_cached_key(&mut self, f: impl Fn(&T));
    fn binary_search_by(&self, f: impl Fn(&T)); fn binary_search_by_key<K>(&self, key: &K, f: impl Fn(&T));
    fn partition_point(&self, f: impl Fn(&T)) -> usize;
}
impl<T> IntoIterator for [T] { type Item = T; }

struct Vec<T>;
impl<T> Deref for Vec<T> { type Target = [T]; fn deref(&self) -> &[T]; }
impl<T> IntoIterator for Vec<T> { type Item = T; }
impl<T> Vec<T> {
    fn new() -> Self;
    fn default() -> Self;
    fn with_capacity() -> Self;
    fn from_iter(items: impl IntoIterator<Item = T>) -> Self;
    fn push(&mut self, value: T);
    fn insert(&mut self); fn extend(&mut self); fn clear(&mut self); fn truncate(&mut self);
    fn pop(&mut self) -> Option<T>;
    fn remove(&mut self) -> T;
    fn swap_remove(&mut self) -> T;
    fn split_off(&mut self) -> Self;
    fn retain(&mut self, f: impl Fn(&T)); fn retain_mut(&mut self, f: impl Fn(&mut T));
    fn dedup_by(&mut self, f: impl Fn(&T, &T)); fn dedup_by_key(&mut self, f: impl Fn(&T));
    fn as_mut_slice(&mut self) -> &mut [T];
    fn into_boxed_slice(self) -> Box<[T]>;
    fn drain(&mut self) -> impl Iterator<Item = T>;
}

trait IntoIterator { type Item; fn into_iter(self) -> impl Iterator<Item = Self::Item>; }
trait DoubleEndedIterator: Iterator { fn next_back(&mut self); }
trait ExactSizeIterator: Iterator { fn len(&self) -> usize; }
// The adapters of `Peekable` and `DoubleEndedIterator` are here too.
#[open]
trait Iterator: IntoIterator<Item = Self::Item> {
    type Item;
    fn next(&mut self) -> Option<Self::Item>; fn next_back(&mut self) -> Option<Self::Item>;
    fn next_if(&mut self, f: impl Fn(&Self::Item)) -> Option<Self::Item>;
    fn peek(&mut self) -> Option<Self::Item>; fn peek_mut(&mut self) -> Option<Self::Item>;
    fn nth(&mut self) -> Option<Self::Item>; fn last(self) -> Option<Self::Item>;
    fn max(self) -> Option<Self::Item>; fn min(self) -> Option<Self::Item>;
    fn find(&mut self, f: impl Fn(&Self::Item)) -> Option<Self::Item>;
    fn rfind(&mut self, f: impl Fn(&Self::Item)) -> Option<Self::Item>;
    fn max_by_key(self, f: impl Fn(&Self::Item)) -> Option<Self::Item>;
    fn min_by_key(self, f: impl Fn(&Self::Item)) -> Option<Self::Item>;
    fn max_by(self, f: impl Fn(&Self::Item, &Self::Item)) -> Option<Self::Item>;
    fn min_by(self, f: impl Fn(&Self::Item, &Self::Item)) -> Option<Self::Item>;
    fn reduce(self, f: impl Fn(Self::Item, Self::Item)) -> Option<Self::Item>;
    fn find_map<U>(&mut self, f: impl Fn(Self::Item) -> Option<U>) -> Option<U>;
    fn position(&mut self, f: impl Fn(Self::Item)) -> Option<usize>;
    fn rposition(&mut self, f: impl Fn(Self::Item)) -> Option<usize>;
    fn all(&mut self, f: impl Fn(Self::Item)) -> bool;
    fn any(&mut self, f: impl Fn(Self::Item)) -> bool;
    fn for_each(self, f: impl Fn(Self::Item));
    fn try_for_each(&mut self, f: impl Fn(Self::Item));
    fn fold<B>(self, start: B, f: impl Fn(B, Self::Item)) -> B;
    fn try_fold<B>(&mut self, start: B, f: impl Fn(B, Self::Item)) -> Result<B>;
    fn collect<B>(self) -> B;
    fn partition(self, f: impl Fn(&Self::Item)) -> (Vec<Self::Item>, Vec<Self::Item>);
    fn into_iter(self) -> Self;
    fn by_ref(&mut self) -> &mut Self;
    fn chain(self) -> impl Iterator<Item = Self::Item>;
    fn cloned(self) -> impl Iterator<Item = Self::Item>;
    fn copied(self) -> impl Iterator<Item = Self::Item>;
    fn cycle(self) -> impl Iterator<Item = Self::Item>;
    fn fuse(self) -> impl Iterator<Item = Self::Item>;
    fn peekable(self) -> impl Iterator<Item = Self::Item>;
    fn rev(self) -> impl Iterator<Item = Self::Item>;
    fn skip(self) -> impl Iterator<Item = Self::Item>;
    fn step_by(self) -> impl Iterator<Item = Self::Item>;
    fn take(self) -> impl Iterator<Item = Self::Item>;
    fn filter(self, f: impl Fn(&Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn inspect(self, f: impl Fn(&Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn skip_while(self, f: impl Fn(&Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn take_while(self, f: impl Fn(&Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn enumerate(self) -> impl Iterator<Item = (usize, Self::Item)>;
    fn zip<U>(self, other: impl IntoIterator<Item = U>) -> impl Iterator<Item = (Self::Item, U)>;
    fn map<U>(self, f: impl Fn(Self::Item) -> U) -> impl Iterator<Item = U>;
    fn filter_map<U>(self, f: impl Fn(Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn map_while<U>(self, f: impl Fn(Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn scan<S, U>(self, start: S, f: impl Fn(&mut S, Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn flat_map<U>(self, f: impl Fn(Self::Item) -> IntoIterator<Item = U>) -> impl Iterator<Item = U>;
    fn flatten(self);
    fn count(self) -> usize;
    fn sum<S>(self) -> S;
    fn size_hint(&self); fn product(self); fn unzip(self); fn eq(self); fn cmp(self); fn len(&self);
}
