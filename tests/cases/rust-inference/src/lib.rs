use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::Path;

#[derive(Clone, Debug, Default)]
pub struct Item;
impl Item {
    fn weigh(&self) -> u8 { 0 }
    fn parts(&self) -> Vec<Item> { vec![] }
    fn checked(&self) -> Result<Item, Low> { Ok(Item) }
    async fn later() -> Item { Item }
}
impl Display for Item {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result { Ok(()) }
}
impl std::ops::Add for Item {
    type Output = Item;
    fn add(self, _: Item) -> Item { self }
}
pub struct Decoy;
impl Decoy {
    pub fn weigh(&self) -> u8 { 0 }
}

pub struct Low;
pub struct High;
impl From<Low> for High {
    fn from(_: Low) -> High { High }
}
impl From<Item> for High {
    fn from(_: Item) -> High { High }
}
impl From<High> for String {
    fn from(_: High) -> String { String::new() }
}
impl Default for High {
    fn default() -> High { High }
}

pub struct Holder<T>(T);
impl<T> Holder<T> {
    fn new(value: T) -> Self { Holder(value) }
    fn get(&self) -> &T { &self.0 }
}

pub struct Items;
impl Iterator for Items {
    type Item = (u8, Item);
    fn next(&mut self) -> Option<(u8, Item)> { None }
}
impl ExactSizeIterator for Items {}

trait Hidden { fn is_hidden(&self) -> bool; }
impl Hidden for Path {
    fn is_hidden(&self) -> bool { false }
}

macro_rules! ok {
    ($e:expr) => { match $e { Ok(value) => value, Err(error) => return Err(error.into()) } };
}
macro_rules! pairs {
    ($($key:literal => $value:expr),*) => { $($value;)* };
}

pub fn conversions(item: Item, f: &mut fmt::Formatter) -> Result<High, High> {
    High::from(Low); // calls: src/lib.rs::High.from(From<Low>); never: src/lib.rs::High.from(From<Item>)
    String::from(High); // calls: src/lib.rs::String.from(From<High>)
    String::from("a"); // never: src/lib.rs::String.from(From<High>); external: From.from
    let _: High = Default::default(); // calls: src/lib.rs::High.default(Default)
    let _ = <High as Default>::default(); // calls: src/lib.rs::High.default(Default)
    let _ = Display::fmt(&item, f); // calls: src/lib.rs::Item.fmt(Display)
    let _ = fmt::Debug::fmt(&item, f); // never: src/lib.rs::Item.fmt(Display)
    println!("{item}"); // possible: src/lib.rs::Item.fmt(Display)
    item.checked()?.weigh(); // calls: src/lib.rs::Item.weigh; possible: src/lib.rs::High.from(From<Low>)
    ok!(item.checked()).weigh(); // calls: src/lib.rs::Item.weigh
    (item + Item).weigh(); // calls: src/lib.rs::Item.weigh; possible: src/lib.rs::Item.add(Add)
    Ok(Low.into()) // possible: src/lib.rs::High.from(From<Low>)
}

pub fn collections(items: &[Item]) -> Result<(), Low> {
    let copies: Vec<_> = items.iter().cloned().collect();
    copies[0].weigh(); // calls: src/lib.rs::Item.weigh
    let checked = items.iter().map(|each| each.checked()).collect::<Result<Vec<_>, _>>()?;
    checked[0].weigh(); // calls: src/lib.rs::Item.weigh
    let by_number = items.iter().enumerate().collect::<HashMap<_, _>>();
    by_number[&0].weigh(); // calls: src/lib.rs::Item.weigh
    items.iter().map(|each| each.parts()).flatten().any(|part| part.weigh() > 0); // calls: src/lib.rs::Item.weigh
    Items.any(|(_, item)| item.weigh() > 0); // calls: src/lib.rs::Item.weigh
    for _ in Items {} // possible: src/lib.rs::Items.next(Iterator)
    let mut found = None;
    found = Some(Item);
    found.unwrap().weigh(); // calls: src/lib.rs::Item.weigh
    let mut list = Vec::new();
    list.push(Item);
    list[0].weigh(); // calls: src/lib.rs::Item.weigh
    Ok(())
}

pub async fn others(path: &Path, flag: bool) {
    Holder::new(Item).get().weigh(); // calls: src/lib.rs::Item.weigh; never: src/lib.rs::Decoy.weigh
    let Holder(held) = Holder::new(Item);
    held.weigh(); // calls: src/lib.rs::Item.weigh
    Item::later().await.weigh(); // calls: src/lib.rs::Item.weigh
    Item::default().clone().weigh(); // calls: src/lib.rs::Item.weigh
    let maybe = if flag { None } else { Some(Item) };
    maybe.map(|item| item.weigh()); // calls: src/lib.rs::Item.weigh
    path.is_hidden(); // calls: src/lib.rs::Path.is_hidden(Hidden)
    pairs! { "a" => Item.weigh() } // calls: src/lib.rs::Item.weigh
}

macro_rules! flags {
    (struct $name:ident: $bits:ty;) => { struct $name($bits); };
}
flags! { struct Mode: u8; }
impl Mode {
    fn is_on(&self) -> bool { true }
    fn is_off(&self) -> bool { !self.is_on() } // calls: src/lib.rs::Mode.is_on
}

impl Holder<Item> {
    fn kind(&self) {}
}
type Decoys = Holder<Decoy>;
impl Decoys {
    fn kind(&self) {}
}
impl Hidden for u16 {
    fn is_hidden(&self) -> bool { false }
}

pub fn specialised(items: Holder<Item>, decoys: Holder<Decoy>, make: Box<dyn Fn() -> Item>) {
    items.kind(); // calls: src/lib.rs::Holder.kind; never: src/lib.rs::Decoys.kind
    decoys.kind(); // calls: src/lib.rs::Decoys.kind; never: src/lib.rs::Holder.kind
    3u16.is_hidden(); // calls: src/lib.rs::u16.is_hidden(Hidden)
    std::sync::Arc::clone(&std::sync::Arc::new(Item)).weigh(); // calls: src/lib.rs::Item.weigh
    make().weigh(); // calls: src/lib.rs::Item.weigh
}

pub enum Colour { Red }
impl Display for Colour {
    fn fmt(&self, fmt: &mut fmt::Formatter) -> fmt::Result {
        use Colour::*;
        let Red = self; // references: src/lib.rs::Colour.Red
        fmt.write_str("red") // never: src/lib.rs::Colour.fmt(Display)
    }
}
