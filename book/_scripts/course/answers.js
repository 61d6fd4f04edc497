// The reader's saved answers. Each has its own key in localStorage, so that one damaged answer
// costs no other. CONTRIBUTING.md gives the format, and tests/stored/ a sample of each version.

const PREFIX = "regularization-checked:";
const VERSION = 1;
export const LONGEST_CODE = 20_000;
// JSON spends at most six characters on one.
const LONGEST_RECORD = 6 * LONGEST_CODE + 100;

/**
 * @typedef {"question" | "exercise"} Kind
 * @typedef {{ solved: boolean, choice?: number, code?: string }} Answer
 * @typedef {"damaged" | "oversized" | "newer" | "unavailable"} Fault
 * @typedef {{ answer?: Answer, fault?: Fault, text?: string }} Saved
 */

const changes = new EventTarget();

/** @type {(kind: Kind, name: string) => string} */
const keyOf = (kind, name) => `${PREFIX}${kind}:${name}`;

/** @type {(kind: Kind, text: string) => Saved} */
function parse(kind, text) {
  if (text.length > LONGEST_RECORD) return { fault: "oversized" };
  try {
    const { version, solved, choice, code } = JSON.parse(text);
    if (Number.isInteger(version) && version > VERSION) return { fault: "newer" };
    if (version === VERSION && typeof solved === "boolean") {
      if (kind === "question" && Number.isInteger(choice)) return { answer: { solved, choice } };
      if (kind === "exercise" && typeof code === "string")
        return code.length > LONGEST_CODE ? { fault: "oversized" } : { answer: { solved, code } };
    }
  } catch {
    // Not JSON, or null: as damaged as a record with the wrong fields.
  }
  return { fault: "damaged", text };
}

/** @type {(kind: Kind, name: string) => Saved} */
export function load(kind, name) {
  try {
    const text = localStorage.getItem(keyOf(kind, name));
    return text === null ? {} : parse(kind, text);
  } catch {
    return { fault: "unavailable" };
  }
}

/**
 * What was once solved stays solved. Returns the reason if nothing could be saved.
 * @type {(kind: Kind, name: string, answer: Answer) => Fault | undefined}
 */
export function save(kind, name, answer) {
  const before = load(kind, name);
  if (before.fault === "newer") return before.fault;
  const solved = answer.solved || (before.answer?.solved ?? false);
  try {
    localStorage.setItem(
      keyOf(kind, name),
      JSON.stringify({ version: VERSION, ...answer, solved }),
    );
  } catch {
    return "unavailable";
  }
  changes.dispatchEvent(new Event("saved"));
}

/** Other sites at the same address share the storage, and keep what is theirs. */
export function clear() {
  for (const key of Object.keys(localStorage))
    if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  changes.dispatchEvent(new Event("cleared"));
}

/**
 * Call `show` now, and whenever the answer is cleared or may have changed in another page.
 * @type {(kind: Kind, name: string, show: (saved: Saved) => void) => void}
 */
export function follow(kind, name, show) {
  const update = () => show(load(kind, name));
  update();
  changes.addEventListener("cleared", update);
  addEventListener("storage", ({ key }) => (key === null || key === keyOf(kind, name)) && update());
  // Back must not replace code that could not be saved, unless another page has saved since.
  const stored = () => JSON.stringify(load(kind, name));
  let onLeaving = "";
  addEventListener("pagehide", () => (onLeaving = stored()));
  addEventListener("pageshow", ({ persisted }) => persisted && stored() !== onLeaving && update());
}

/** @type {(listener: () => void) => void} */
export function onAnyChange(listener) {
  for (const type of ["saved", "cleared"]) changes.addEventListener(type, listener);
  for (const type of ["storage", "pageshow"]) addEventListener(type, listener);
}
