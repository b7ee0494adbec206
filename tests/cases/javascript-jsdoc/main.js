/** @import { Account } from "./mail.js" */
import { Door } from "./mail.js";

/**
 * @callback Visitor
 * @param {Door} door
 */

/**
 * Ünïcode before the tags.
 * @param {Account} account
 * @param {?import("./mail.js").Inbox=} spare
 * @param {Array.<Door>} doors
 * @param {Visitor} visit
 * @returns {Door}
 */
function enter(account, spare, doors, visit) {
  account.inbox.open(); // calls: mail.js::Inbox.open; never: mail.js::Door.open
  spare.open(); // calls: mail.js::Inbox.open
  doors[0].open(); // calls: mail.js::Door.open
  /** @type {Door} */
  const back = JSON.parse("{}");
  back.open(); // calls: mail.js::Door.open
  /** @type {Door} */ (visit.target).open(); // calls: mail.js::Door.open
}

enter().open(); // calls: mail.js::Door.open; never: mail.js::Inbox.open
enter(null, null, [], (door) => door.open()); // calls: mail.js::Door.open
