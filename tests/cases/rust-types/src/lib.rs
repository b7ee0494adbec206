mod more;

use std::collections::HashMap;
use std::future::Future;
use std::sync::{Arc, Mutex};

#[derive(Clone, Default)]
pub struct User {
    pub name: String,
}

pub struct Decoy;
pub struct Wrapper(User);
pub struct Slot<T> {
    held: T,
}
pub type Users = Vec<User>;

impl User {
    pub fn new(name: String) -> Self {
        Self { name } // calls: src/lib.rs::User; writes: src/lib.rs::User.name
    }

    pub fn name(&self) -> &str {
        &self.name // references: src/lib.rs::User.name
    }

    pub fn save(&self) {}
}

impl Decoy {
    pub fn save(&self) {}
}

impl<T> Slot<T> {
    fn get(&self) -> &T {
        &self.held
    }
}

impl std::ops::Deref for Wrapper {
    type Target = User;

    fn deref(&self) -> &User {
        &self.0
    }
}

fn find() -> Result<Option<User>, Decoy> {
    Ok(None)
}

async fn fetch() -> User {
    User::default()
}

fn locals(mut user: User) -> Result<(), Decoy> {
    user.name = String::new(); // writes: src/lib.rs::User.name
    user.name(); // calls: src/lib.rs::User.name#2
    user.clone().save(); // calls: src/lib.rs::User.save
    User::save(&user); // calls: src/lib.rs::User.save
    user.archive(); // calls: src/more.rs::User.archive
    let user = Decoy;
    user.save(); // calls: src/lib.rs::Decoy.save; never: src/lib.rs::User.save
    {
        let user: User = Default::default();
        user.save(); // calls: src/lib.rs::User.save; never: src/lib.rs::Decoy.save
    }
    user.save(); // calls: src/lib.rs::Decoy.save; never: src/lib.rs::User.save
    let (first, second) = (User::new(String::new()), Decoy);
    first.save(); // calls: src/lib.rs::User.save; never: src/lib.rs::Decoy.save
    second.save(); // calls: src/lib.rs::Decoy.save
    find()?.unwrap().save(); // calls: src/lib.rs::User.save; never: src/lib.rs::Decoy.save
    match find() {
        Ok(Some(found)) => found.save(), // calls: src/lib.rs::User.save
        Err(error) => error.save(), // calls: src/lib.rs::Decoy.save; never: src/lib.rs::User.save
        _ => {}
    }
    Ok(())
}

fn containers(all: Users, by_id: HashMap<u8, User>, shared: Arc<Mutex<User>>, slot: Slot<User>, w: Wrapper) {
    all[0].save(); // calls: src/lib.rs::User.save
    all.clone().pop().unwrap().save(); // calls: src/lib.rs::User.save
    all.iter().map(|_| Decoy).for_each(|it| it.save()); // calls: src/lib.rs::Decoy.save; never: src/lib.rs::User.save
    for (_, user) in &by_id {
        user.save(); // calls: src/lib.rs::User.save
    }
    shared.lock().unwrap().save(); // calls: src/lib.rs::User.save
    slot.get().save(); // calls: src/lib.rs::User.save
    w.save(); // calls: src/lib.rs::User.save
    w.0.save(); // calls: src/lib.rs::User.save
}

async fn later(pending: impl Future<Output = Decoy>) {
    fetch().await.save(); // calls: src/lib.rs::User.save
    pending.await.save(); // calls: src/lib.rs::Decoy.save
}

fn nested() {
    find(); // calls: src/lib.rs::nested.find; never: src/lib.rs::find
    fn find() {}
}
