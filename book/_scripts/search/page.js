// Shows the results on the search page, for the query in its address and then as the reader types.

import { all, make, one } from "#book/dom.js";

const LONGEST_QUERY = 200;
// An input method keeps pinyin in the field until the reader has chosen the characters.
// Android's keyboards do the same with English words, which are worth searching for as they grow.
const WAITS_FOR_CHOICE =
  document.documentElement.lang !== "en" || !navigator.userAgent.includes("Android");

/** @type {Promise<typeof import("#book/search/results.js") | undefined> | undefined} */
let loading;

/** The book's whole text outweighs the page, so it comes once there is something to look for. */
function load() {
  loading ??= new Promise((onload, onerror) =>
    document.head.append(make("script", { src: "search-contents.js", onload, onerror })),
  ).then(
    () => import("#book/search/results.js"),
    () => {
      loading = undefined; // The next keystroke tries again.
      return undefined;
    },
  );
  return loading;
}

export async function start() {
  const page = one(document, ".book-search", HTMLElement);
  const field = one(page, "input", HTMLInputElement);
  let query = "";
  /** @type {Awaited<typeof loading>} */
  let results;

  /** @param {string} state @param {HTMLElement[]} items */
  function display(state, items = []) {
    one(page, ".search-results", HTMLElement).replaceChildren(...items);
    for (const note of all(page, "[data-when]", HTMLElement)) {
      note.hidden = note.dataset.when !== state;
      note.querySelector("q")?.replaceChildren(query);
    }
  }

  async function show() {
    const asked = field.value.trim().slice(0, LONGEST_QUERY);
    query = asked;
    if (!asked) return display("empty");
    if (!results) {
      display("loading");
      results = await load();
      if (asked !== query) return;
    }
    const items = results?.itemsFor(asked);
    display(items ? (items.length ? "found" : "nothing") : "failed", items);
  }

  function update() {
    history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
    show();
  }

  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.addEventListener("input", (event) => {
    if (WAITS_FOR_CHOICE && event instanceof InputEvent && event.isComposing) load();
    else update();
  });
  field.addEventListener("compositionend", update);
  field.focus();
  await show();
}
