export class Inbox {
  open() {}
}

export class Door {
  open() {}
}

/**
 * @typedef {object} Account
 * @property {Inbox} inbox where mail arrives
 */
