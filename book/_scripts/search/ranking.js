// Orders the sections for a query: first the one that teaches it, then the rest by BM25F.

/** @import { Section, Term } from "#book/search/contents.js" */
import { isLibEntry, isNamedInLib, namesOf } from "#book/search/names.js";
import { nameKey, words } from "#book/search/stems.js";
import { meant } from "#book/search/typos.js";

/** How much one occurrence of a word counts in each part of a section. */
const WEIGHTS = { title: 5, names: 3, chapter: 1, text: 1, code: 0.3 };
const SATURATION = 2;
const TYPICAL_LENGTH = 150;
/** Two of the query's words side by side count as one more word, of this weight. */
const PAIR = 0.4;
/** These sections name many things and teach none. */
const ASIDES = /^(summary|further-reading|optional-topics|exercise.*)$/;

/** @param {Section} section */
export const addressOf = ({ page, id }) => (id ? `${page}#${id}` : page);

/** @param {string[]} stems */
const pairs = (stems) => stems.slice(1).map((word, at) => [stems[at], word].sort().join(" "));

/** @param {string[]} stems */
const bagOf = (stems) => [...new Set(stems)].sort().join(" ");

/** @param {Section} section */
function standing(section) {
  if (isLibEntry(section)) return 0.5;
  if (ASIDES.test(section.id)) return 0.6;
  if (section.page.includes("/reference/")) return 0.7;
  return section.id ? 1 : 0.8;
}

/**
 * @param {Section} section
 * @param {Term[]} terms those that it teaches
 */
function digest(section, terms) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @param {string[]} keys @param {number} weight */
  const count = (keys, weight) => {
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + weight);
  };
  /** @param {string[]} stems */
  const withPairs = (stems) => [...stems, ...pairs(stems)];

  const text = words([section.text, ...terms.map((term) => term.definition)].join(" "));
  const names = terms.flatMap((term) =>
    namesOf(term).map((name) => ({ term, name, key: nameKey(name), bag: bagOf(words(name)) })),
  );
  count(withPairs(text), WEIGHTS.text / (0.5 + (0.5 * text.length) / TYPICAL_LENGTH));
  count(withPairs(words(section.title)), WEIGHTS.title);
  count([...new Set(names.flatMap(({ name }) => withPairs(words(name))))], WEIGHTS.names);
  count(words(section.chapter), WEIGHTS.chapter);
  count(words(section.code), WEIGHTS.code);
  return { section, names, counts };
}

/**
 * A function that searches these sections.
 * @param {{ sections: Section[], terms: Term[] }} contents
 */
export function searcher({ sections, terms }) {
  const digests = sections.map((section) =>
    digest(
      section,
      terms.filter((term) => term.address === addressOf(section)),
    ),
  );
  /** @type {Map<string, number>} */
  const spread = new Map();
  for (const { counts } of digests) {
    for (const key of counts.keys()) spread.set(key, (spread.get(key) ?? 0) + 1);
  }
  const known = new Map([...spread].filter(([key]) => !key.includes(" ")));
  /** @param {string} key */
  const rarity = (key) => Math.log(1 + sections.length / (spread.get(key) ?? 1));

  /** @param {string} query */
  return (query) => {
    const stems = words(query).flatMap((word) => meant(word, known));
    const wanted = [...new Set(stems)];
    const wantedPairs = [...new Set(pairs(stems))];
    const key = nameKey(query);
    const bag = bagOf(stems);
    // "ridge" asks for the idea, and "linear.ridge" or "soft_threshold" for the function.
    const isCode = /\w[._(]/.test(query);

    const results = digests.map(({ section, names, counts }) => {
      /** @param {string[]} keys */
      const sum = (keys) =>
        keys.reduce((total, key) => {
          const count = counts.get(key) ?? 0;
          return total + (rarity(key) * count) / (count + SATURATION);
        }, 0);
      const share = wanted.filter((word) => counts.has(word)).length / (wanted.length || 1);
      const score = (sum(wanted) + PAIR * sum(wantedPairs)) * share * standing(section);
      const named = names.find((name) => name.key === key);
      // As "how to choose λ" has the words of "λ; choosing".
      const reworded = names.find((name) => name.bag === bag);
      const inLib = isNamedInLib(section, query);
      // "nn.Method" and "nn.method" are different things.
      const isCased = section.id.endsWith(query);
      // A page by its title, or an exercise by its number.
      const isTitle = section.id
        ? section.title.toLowerCase().startsWith(`${query.trim().toLowerCase()}:`) &&
          /\d/.test(query)
        : nameKey(section.title) === key;
      const claims = [inLib && isCode && isCased, inLib && isCode, named, isTitle, inLib, reworded];
      const tier = [...claims, true].findIndex(Boolean);
      return {
        section,
        term: (named ?? reworded)?.term,
        tier,
        score,
        claimed: claims.some(Boolean),
      };
    });
    return {
      stems: wanted,
      results: results
        .filter(({ claimed, score }) => claimed || score > 0)
        .sort((a, b) => a.tier - b.tier || b.score - a.score),
    };
  };
}
