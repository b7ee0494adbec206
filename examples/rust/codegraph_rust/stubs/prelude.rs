// The names that need no `use`. Only members that carry a type are listed, unless a type is `#[complete]`.
// The frontend infers no type parameter of an `impl` from arguments, so constructors declare their own.

use std::ops::Deref;
pub use std::fmt::Debug;
pub use std::hash::Hash;
pub use std::{
    assert, assert_eq, assert_ne, cfg, column, compile_error, concat, dbg, debug_assert, debug_assert_eq,
    debug_assert_ne, env, eprint, eprintln, file, format, format_args, include, include_bytes, include_str,
    line, matches, module_path, option_env, panic, print, println, stringify, thread_local, todo,
    unimplemented, unreachable, vec, write, writeln,
};

struct bool; struct char; struct f32; struct f64;
struct i8; struct i16; struct i32; struct i64; struct i128; struct isize;
struct u8; struct u16; struct u32; struct u64; struct u128; struct usize;

fn drop<T>(value: T);
fn size_of<T>() -> usize;
fn align_of<T>() -> usize;

// What blanket implementations give to any value.
trait Any {
    fn clone(&self) -> Self;
    fn to_owned(&self) -> Self;
    fn to_string(&self) -> String;
    fn into(self);
    fn try_into(self);
}

trait Copy {} trait Send {} trait Sized {} trait Sync {} trait Unpin {} trait Eq {}
trait Fn {} trait FnMut {} trait FnOnce {}
trait Clone { fn clone(&self) -> Self; fn clone_from(&mut self, source: &Self); }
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
trait Future { type Output; fn poll(self); fn awaited(self) -> Self::Output; }

// A type that is left to inference. So is what these patterns hold, when the matched value is not known.
type _ = !;
type Some = _; type Ok = _; type Err = _;

fn Some<T>(value: T) -> Option<T>;
const None: Option;
enum Option<T> { None, Some(T) }
impl<T> Option<T> {
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self) -> T;
    fn unwrap_or_default(self) -> T;
    fn get_or_insert_with(&mut self) -> &mut T;
    fn as_ref(&self) -> Self;
    fn as_mut(&mut self) -> Self;
    fn as_deref(&self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn take(&mut self) -> Self;
    fn or(self) -> Self;
    fn or_else(self) -> Self;
    fn filter(self, f: impl Fn(&T)) -> Self;
    fn is_some_and(self, f: impl Fn(T)) -> bool;
    fn map<U>(self, f: impl Fn(T) -> U) -> Option<U>;
    fn map_or<U>(self, default: U, f: impl Fn(T) -> U) -> U;
    fn and_then<U>(self, f: impl Fn(T) -> Option<U>) -> Option<U>;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, f: impl Fn() -> E) -> Result<T, E>;
    fn iter(&self) -> impl Iterator<Item = T>;
    fn into_iter(self) -> impl Iterator<Item = T>;
}

fn Ok<T>(value: T) -> Result<T>;
fn Err<T, E>(error: E) -> Result<T, E>;
enum Result<T, E> { Ok(T), Err(E) }
impl<T, E> Result<T, E> {
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self, f: impl Fn(E)) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_err(self) -> E;
    fn expect_err(self) -> E;
    fn as_ref(&self) -> Self;
    fn as_mut(&mut self) -> Self;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn map<U>(self, f: impl Fn(T) -> U) -> Result<U, E>;
    fn map_err<F>(self, f: impl Fn(E) -> F) -> Result<T, F>;
    fn and_then<U>(self, f: impl Fn(T) -> Result<U>) -> Result<U, E>;
}

#[complete]
struct Box<T>;
impl<T> Deref for Box<T> { type Target = T; fn deref(&self) -> &T; }
impl<T> Box<T> {
    fn new<U>(value: U) -> Box<U>;
    fn pin<U>(value: U) -> Box<U>;
    fn clone(&self) -> Self;
    fn as_ref(&self) -> &T;
    fn as_mut(&mut self) -> &mut T;
    fn from() -> Self;
    fn from_raw(raw: *mut T) -> Self;
    fn into_raw(); fn leak();
}

struct str;
impl str {
    fn trim(&self) -> &str;
    fn len(&self) -> usize;
    fn to_owned(&self) -> String;
    fn as_bytes(&self) -> &[u8];
    fn chars(&self) -> impl Iterator<Item = char>;
    fn lines(&self) -> impl Iterator<Item = &str>;
    fn split(&self) -> impl Iterator<Item = &str>;
    fn parse<F>(&self) -> Result<F>;
}

struct String;
impl Deref for String { type Target = str; fn deref(&self) -> &str; }
impl String {
    fn new() -> Self;
    fn with_capacity() -> Self;
    fn from() -> Self;
    fn as_str(&self) -> &str;
}

// Arrays and slices.
struct slice<T>;
impl<T> slice<T> {
    fn len(&self) -> usize;
    fn index(&self) -> &T;
    fn get(&self) -> Option<&T>;
    fn get_mut(&mut self) -> Option<&mut T>;
    fn first(&self) -> Option<&T>;
    fn last(&self) -> Option<&T>;
    fn last_mut(&mut self) -> Option<&mut T>;
    fn to_vec(&self) -> Vec<T>;
    fn iter(&self) -> impl Iterator<Item = &T>;
    fn iter_mut(&mut self) -> impl Iterator<Item = &mut T>;
    fn into_iter(self) -> impl Iterator<Item = T>;
    fn sort_by(&mut self, f: impl Fn(&T, &T));
    fn sort_by_key(&mut self, f: impl Fn(&T));
}

struct Vec<T>;
impl<T> Deref for Vec<T> { type Target = [T]; fn deref(&self) -> &[T]; }
impl<T> Vec<T> {
    fn new() -> Self;
    fn with_capacity() -> Self;
    fn push(&mut self, value: T);
    fn pop(&mut self) -> Option<T>;
    fn remove(&mut self) -> T;
    fn swap_remove(&mut self) -> T;
    fn retain(&mut self, f: impl Fn(&T));
    fn as_slice(&self) -> &[T];
    fn drain(&mut self) -> impl Iterator<Item = T>;
}

trait IntoIterator { type Item; fn into_iter(self) -> impl Iterator<Item = Self::Item>; }
trait DoubleEndedIterator: Iterator { fn next_back(&mut self) -> Option<Self::Item>; }
trait ExactSizeIterator: Iterator { fn len(&self) -> usize; }
trait Iterator {
    type Item;
    fn next(&mut self) -> Option<Self::Item>;
    fn peek(&mut self) -> Option<Self::Item>;
    fn nth(&mut self) -> Option<Self::Item>;
    fn last(self) -> Option<Self::Item>;
    fn max(self) -> Option<Self::Item>;
    fn min(self) -> Option<Self::Item>;
    fn find(&mut self, f: impl Fn(&Self::Item)) -> Option<Self::Item>;
    fn max_by_key(self, f: impl Fn(&Self::Item)) -> Option<Self::Item>;
    fn min_by_key(self, f: impl Fn(&Self::Item)) -> Option<Self::Item>;
    fn find_map<U>(&mut self, f: impl Fn(Self::Item) -> Option<U>) -> Option<U>;
    fn position(&mut self, f: impl Fn(Self::Item)) -> Option<usize>;
    fn all(&mut self, f: impl Fn(Self::Item)) -> bool;
    fn any(&mut self, f: impl Fn(Self::Item)) -> bool;
    fn for_each(self, f: impl Fn(Self::Item));
    fn try_for_each(&mut self, f: impl Fn(Self::Item));
    fn fold<B>(self, start: B, f: impl Fn(B, Self::Item)) -> B;
    fn collect<B>(self) -> B;
    fn into_iter(self) -> Self;
    fn by_ref(&mut self) -> &mut Self;
    fn chain(self) -> impl Iterator<Item = Self::Item>;
    fn cloned(self) -> impl Iterator<Item = Self::Item>;
    fn copied(self) -> impl Iterator<Item = Self::Item>;
    fn fuse(self) -> impl Iterator<Item = Self::Item>;
    fn peekable(self) -> impl Iterator<Item = Self::Item>;
    fn rev(self) -> impl Iterator<Item = Self::Item>;
    fn skip(self) -> impl Iterator<Item = Self::Item>;
    fn take(self) -> impl Iterator<Item = Self::Item>;
    fn filter(self, f: impl Fn(&Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn skip_while(self, f: impl Fn(&Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn take_while(self, f: impl Fn(&Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn enumerate(self) -> impl Iterator<Item = (usize, Self::Item)>;
    fn zip<U>(self, other: impl Iterator<Item = U>) -> impl Iterator<Item = (Self::Item, U)>;
    fn map<U>(self, f: impl Fn(Self::Item) -> U) -> impl Iterator<Item = U>;
    fn filter_map<U>(self, f: impl Fn(Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn flat_map<U>(self, f: impl Fn(Self::Item) -> Iterator<Item = U>) -> impl Iterator<Item = U>;
    fn flatten(self) -> impl Iterator;
    fn count(self) -> usize;
    fn size_hint(&self); fn sum(self); fn product(self); fn partition(self); fn unzip(self); fn step_by(self);
}
