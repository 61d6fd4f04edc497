// Keeps the state in the address, and opens the state that an address holds.
//
// It is in the fragment, which no server sees, so no link is too long for the page to load.
// Headings use the fragment too: after a jump to one, the state is written back over it.

import { DEFAULTS } from "#book/playground/state/fields.js";
import { decode, encode, isLink, LinkError } from "#book/playground/state/link.js";

/** @import { State } from "#book/playground/state/fields.js" */

/** Safari refuses more than 100 changes of address in 30 seconds. */
const PAUSE_MS = 350;

export class Address {
  timer = 0;

  /**
   * @param {() => State} current
   * @param {(state: State) => void} open
   * @param {(reason: string) => void} refuse
   */
  constructor(current, open, refuse) {
    this.current = current;
    this.open = open;
    this.refuse = refuse;
  }

  follow() {
    addEventListener("popstate", () => this.read());
    // Before any link is followed, so that Back returns to the latest state.
    addEventListener(
      "click",
      ({ target }) => {
        if (this.timer && target instanceof Element && target.closest("a[href]")) this.write();
      },
      true,
    );
    // An entry with no state in its address is marked, to tell a return to it from a new jump.
    if (!isLink(location.hash.slice(1))) history.replaceState({ opening: true }, "");
    this.read();
  }

  link() {
    return new URL(`#${encode(this.current())}`, location.href).href;
  }

  writeSoon(pause = PAUSE_MS) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), pause);
  }

  /** Go to another state, as a link does. @param {string} fragment */
  visit(fragment) {
    if (this.timer) this.write();
    location.hash = fragment;
  }

  /** Leave the present state behind in the history, for Back to restore. */
  keep() {
    this.write();
    this.write("pushState");
  }

  /** @param {"replaceState" | "pushState"} how */
  write(how = "replaceState") {
    this.cancel();
    try {
      history[how](null, "", this.link());
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
    }
    // Over their limit, some browsers throw and others silently do nothing.
    if (location.href !== this.link()) this.writeSoon();
  }

  cancel() {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  read() {
    this.cancel();
    const text = location.hash.slice(1);
    try {
      if (isLink(text)) this.open(decode(text));
      else if (history.state?.opening) this.open(DEFAULTS);
      else this.writeSoon(0);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.refuse(error.message);
    }
  }
}
