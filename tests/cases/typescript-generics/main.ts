class Cat {
  feed(): this {
    return this;
  }
}

class Dog {
  feed(): void {}
}

class Kitten extends Cat { // extends: main.ts::Cat
  play(): void {}
}

class Shelter<T> {
  constructor(private readonly pets: T[]) {}
  all(): T[] {
    return this.pets; // references: main.ts::Shelter.pets
  }
  async first(): Promise<T> {
    return this.pets[0];
  }
}

function adopt(kind: "cat"): Cat;
function adopt(kind: "dog", age: number): Dog;
function adopt(kind: string, age?: number): Cat | Dog {
  return new Cat();
}

async function* strays() {
  yield new Dog();
}

export async function main(byName: Map<string, Dog>, table: Record<string, Cat>, pair: [Cat, Dog]) {
  const shelter = new Shelter([new Cat()]);
  shelter.all().map((cat) => cat.feed()); // calls: main.ts::Cat.feed; never: main.ts::Dog.feed
  (await shelter.first()).feed(); // calls: main.ts::Cat.feed
  shelter.first().then((cat) => cat.feed()); // calls: main.ts::Cat.feed
  new Kitten().feed().play(); // calls: main.ts::Kitten.play
  for (const [, dog] of byName) dog.feed(); // calls: main.ts::Dog.feed; never: main.ts::Cat.feed
  for await (const dog of strays()) dog.feed(); // calls: main.ts::Dog.feed
  Object.values(table).forEach((cat) => cat.feed()); // calls: main.ts::Cat.feed
  table["tom"].feed(); // calls: main.ts::Cat.feed
  pair[1].feed(); // calls: main.ts::Dog.feed; never: main.ts::Cat.feed
  adopt("dog", 2).feed(); // calls: main.ts::adopt; calls: main.ts::Dog.feed; never: main.ts::Cat.feed
  const [cat, dog] = await Promise.all([shelter.first(), adopt("dog", 1)]);
  cat.feed(); // calls: main.ts::Cat.feed; never: main.ts::Dog.feed
  dog.feed(); // calls: main.ts::Dog.feed; never: main.ts::Cat.feed
}

export function derived(made: ReturnType<typeof strays>, some: Partial<{ dog: Dog }>, kind: new () => Cat) {
  some.dog?.feed(); // calls: main.ts::Dog.feed
  new kind().feed(); // calls: main.ts::Cat.feed
}
