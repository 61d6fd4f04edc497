// Shows the results on the search page, for the query in its address and then as the reader types.

/** @import { Section, Term } from "#book/search/contents.js" */
import { all, make, one } from "#book/dom.js";
import { excerpt, pieces } from "#book/search/excerpt.js";
import { addressOf, searcher } from "#book/search/ranking.js";
import { words } from "#book/search/stems.js";

const MOST_RESULTS = 20;
const LONGEST_QUERY = 200;

/** @param {Term} term */
function definition({ name, chinese, definition }) {
  const names = [make("strong", {}, name), " · ", make("span", { lang: "zh-Hans" }, chinese)];
  return make("p", { className: "definition" }, ...names, make("br"), definition);
}

/**
 * @param {{ section: Section, term?: Term }} result
 * @param {string[]} stems
 */
function item({ section, term }, stems) {
  // The section may know the term by another name than the reader typed.
  const sought = term ? [...new Set([...stems, ...words(term.name)])] : stems;
  const marked = pieces(excerpt(section.text, sought), sought).map((piece, at) =>
    at % 2 ? make("mark", {}, piece) : piece,
  );
  return make(
    "li",
    {},
    section.id ? make("p", { className: "chapter" }, section.chapter) : "",
    make("a", { href: addressOf(section) }, section.title),
    term?.definition ? definition(term) : "",
    make("p", { className: "excerpt" }, ...marked),
  );
}

export function start() {
  const page = one(document, ".book-search", HTMLElement);
  const field = one(page, "input", HTMLInputElement);
  const search = searcher(bookContents);

  function show() {
    const query = field.value.trim().slice(0, LONGEST_QUERY);
    const { stems, results } = search(query);
    const items = results.slice(0, MOST_RESULTS).map((result) => item(result, stems));
    one(page, ".search-results", HTMLElement).replaceChildren(...items);
    const state = items.length ? "found" : query ? "nothing" : "empty";
    for (const note of all(page, "[data-when]", HTMLElement)) {
      note.hidden = note.dataset.when !== state;
      note.querySelector("q")?.replaceChildren(query);
    }
  }

  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
    show();
  });
  field.focus();
  show();
}
