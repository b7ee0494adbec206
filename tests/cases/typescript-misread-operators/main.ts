class Clock {
  now(): number {
    return 0;
  }
}

function now(): number {
  return 1;
}

function make<T>(): Clock {
  return new Clock();
}

function sql<T>(parts: TemplateStringsArray): Clock {
  return new Clock();
}

export async function main(due: number, clock?: Clock) {
  const left = due - clock!.now(); // calls: main.ts::Clock.now; never: main.ts::now
  const sum = due + make<string>().now(); // calls: main.ts::make; calls: main.ts::Clock.now
  const rows = sql<Clock>`select`; // calls: main.ts::sql
  using held = make();
  held.now(); // calls: main.ts::Clock.now
}
