use crate::{Decoy, User};

impl User {
    pub fn archive(&self) {
        self.save(); // calls: src/lib.rs::User.save
    }
}

enum Event {
    Joined(User),
    Left { who: Decoy },
    Idle,
}

impl Event {
    fn handle(&self) {
        match self {
            Self::Joined(who) => who.save(), // calls: src/lib.rs::User.save; references: src/more.rs::Event.Joined
            Event::Left { who } => who.save(), // calls: src/lib.rs::Decoy.save; never: src/lib.rs::User.save
            Event::Idle => {} // references: src/more.rs::Event.Idle
        }
    }
}

fn events(user: User) {
    Event::Joined(user).handle(); // calls: src/more.rs::Event.Joined; calls: src/more.rs::Event.handle
    Event::Idle.handle(); // calls: src/more.rs::Event.handle
}
