// The best results for a query, as items of a list.

/** @import { Section, Term } from "#book/search/contents.js" */
import { make } from "#book/dom.js";
import { excerpt, pieces } from "#book/search/excerpt.js";
import { firstChineseName } from "#book/search/names.js";
import { addressOf, searcher } from "#book/search/ranking.js";
import { words } from "#book/search/stems.js";

const MOST_RESULTS = 20;

/** @param {Term} term */
function definition({ name, chinese, definition }) {
  const names = bookContents.isChinese
    ? [make("strong", {}, chinese), " · ", make("span", { lang: "en" }, name)]
    : [make("strong", {}, name), " · ", make("span", { lang: "zh-Hans" }, chinese)];
  return make("p", { className: "definition" }, ...names, make("br"), definition);
}

/**
 * @param {{ section: Section, term?: Term }} result
 * @param {string[]} stems
 */
function item({ section, term }, stems) {
  // The section may know the term by another name than the reader typed.
  const name = term && (bookContents.isChinese ? firstChineseName(term) : term.name);
  const sought = [...new Set([...stems, ...words(name ?? "")])];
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

const search = searcher(bookContents);

/** @param {string} query */
export function itemsFor(query) {
  const { stems, results } = search(query);
  return results.slice(0, MOST_RESULTS).map((result) => item(result, stems));
}
