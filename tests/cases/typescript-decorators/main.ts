function sealed(target: unknown) {}

function route(path: string) {
  return (target: unknown) => {};
}

class Users {
  list(): void {}
}

class Orders {
  list(): void {}
}

@sealed // calls: main.ts::sealed
export class Controller {
  constructor(@route("inject") private users: Users) {} // calls: main.ts::route

  @route("/users") // calls: main.ts::route
  list(): void {
    this.users.list(); // calls: main.ts::Users.list; never: main.ts::Orders.list
  }
}
