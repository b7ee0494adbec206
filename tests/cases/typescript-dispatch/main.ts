interface Store {
  load(): void;
  save: () => void;
}

class Disk implements Store { // implements: main.ts::Store
  load(): void {} // overrides: main.ts::Store.load
  save = () => {};
  static open(): Disk {
    return new this(); // calls: main.ts::Disk
  }
}

class Mirror extends Disk {
  constructor() {
    super(); // calls: main.ts::Disk
  }
  load(): void {
    super.load(); // calls: main.ts::Disk.load; never: main.ts::Mirror.load
  }
  static open(): Disk {
    return super.open(); // calls: main.ts::Disk.open
  }
}

export const memory: Store = {
  load() {}, // overrides: main.ts::Store.load
  save: () => {},
};

export function use(store: Store) {
  store.load(); // calls: main.ts::Store.load; possible: main.ts::Disk.load; possible: main.ts::memory.load
  store.save(); // calls: main.ts::Store.save; possible: main.ts::memory.save; possible: main.ts::Disk.save
}

function schedule(work: (this: Disk) => void) {}

schedule(function () {
  this.load(); // calls: main.ts::Disk.load
});

class Cloud {
  load(): void {}
  save = () => {};
}

class Stranger {
  load(): void {}
  save = () => {};
}

class Service {
  constructor(private store: Store) {}
  start() {
    this.store.load(); // calls: main.ts::Store.load; possible: main.ts::Cloud.load; never: main.ts::Stranger.load
  }
}

new Service(new Cloud());
new Stranger();
