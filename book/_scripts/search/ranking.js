// Orders the sections for a query: first the one that teaches it, then the rest by BM25F.

/** @import { Contents, Section } from "#book/search/contents.js" */
import { familiarity, HAN } from "#book/search/chinese.js";
import { digest } from "#book/search/digest.js";
import { isLibEntry, isNamedInLib, isTitled, translations } from "#book/search/names.js";
import { readQuery } from "#book/search/query.js";

/**
 * @typedef {ReturnType<typeof digest>} Digest
 * @typedef {ReturnType<typeof readQuery>} Query
 * @typedef {object} Key Something sought, with how much each section says of it.
 * @property {string} key
 * @property {number[]} counts
 * @property {number} spread how many sections have it
 * @property {number} weight its part in the query
 * @property {number} worth its weight, by its rarity
 */

const SATURATION = 2;
/** What a section gains if a Chinese query consists of terms that it teaches. */
const TEACHING = 1;
/** Almost any Chinese has some pair of characters that the book has too. */
const LEAST_FAMILIARITY = 0.6;
/** These sections name many things and teach none. */
const ASIDES = /^(summary|further-reading|optional-topics|exercise.*)$/;

/** @param {Section} section */
export const addressOf = ({ page, id }) => (id ? `${page}#${id}` : page);

/** @param {Section} section */
function standing(section) {
  if (isLibEntry(section)) return 0.5;
  if (ASIDES.test(section.id)) return 0.6;
  if (section.page.includes("/reference/")) return 0.7;
  return section.id ? 1 : 0.8;
}

/** @param {Key[]} keys */
const weightOf = (keys) => keys.reduce((total, { weight }) => total + weight, 0);

/**
 * @param {Key[]} keys
 * @param {number} at a section's position
 */
const relevance = (keys, at) =>
  keys.reduce(
    (sum, { counts, worth }) => sum + (worth * counts[at]) / (counts[at] + SATURATION),
    0,
  );

/**
 * How directly the query names the section, with tier 0 the most, and by which term.
 * @param {Digest} digest
 * @param {Query} query
 */
function claim({ section, names }, query) {
  const named = names.find((name) => name.key === query.key);
  // As "how to choose λ" has the words of "λ; choosing".
  const reworded = names.find((name) => name.bag === query.bag);
  const inLib = isNamedInLib(section, query.text);
  // "ridge" asks for the idea, and "linear.ridge" or "soft_threshold" for the function.
  const asCode = inLib && /\w[._(]/.test(query.text);
  // "nn.Method" and "nn.method" are different things.
  const isCased = asCode && section.id.endsWith(query.text);
  const claims = [isCased, asCode, named, isTitled(section, query), inLib, reworded];
  return {
    tier: [...claims, true].findIndex(Boolean),
    claimed: claims.some(Boolean),
    term: (named ?? reworded)?.term,
  };
}

/**
 * The keys of those of the section's terms that occur in a Chinese query. With no spaces in it,
 * they are the best sign of what it is about.
 * @param {Digest} digest
 * @param {Query} query
 */
const mentions = ({ names }, query) =>
  (query.hasChinese ? names : [])
    .filter(({ keys }) => keys.every((key) => query.keys.has(key)))
    .flatMap(({ keys }) => keys);

/**
 * A function that searches these sections.
 * @param {Contents} contents
 */
export function searcher({ sections, terms, isChinese }) {
  const digests = sections.map((section) => {
    const address = addressOf(section);
    const taught = terms.filter((term) => term.address === address);
    return digest(section, taught, isChinese);
  });
  /** @type {Map<string, number>} */
  const known = new Map();
  for (const key of digests.flatMap(({ counts }) => [...counts.keys()])) {
    if (!key.includes(" ")) known.set(key, (known.get(key) ?? 0) + 1);
  }
  const inChinese = translations(isChinese ? terms : []);

  /** @type {(sought: [string, number]) => Key} */
  const lookUp = ([key, weight]) => {
    const counts = HAN.test(key)
      ? digests.map(({ countChinese }) => countChinese(key))
      : digests.map(({ counts }) => counts.get(key) ?? 0);
    const spread = counts.filter(Boolean).length;
    const rarity = Math.log(1 + sections.length / (spread || 1));
    return { key, counts, spread, weight, worth: weight * rarity };
  };

  /** @param {string} typed */
  return (typed) => {
    const query = readQuery(typed, known, inChinese);
    // Characters that only meet where two words do are not held against a section.
    const wanted = [...query.wanted].map(lookUp).filter((it) => it.spread || !HAN.test(it.key));
    const phrases = [...query.phrases].map(lookUp);
    const mentioned = digests.map((digest) => mentions(digest, query));
    const isStray =
      !query.stems.some((word) => known.has(word)) &&
      !mentioned.some((keys) => keys.length) &&
      familiarity(query.stems, (key) => wanted.some((it) => it.key === key)) < LEAST_FAMILIARITY;

    /** @param {number} at */
    function score(at) {
      const present = wanted.filter(({ counts }) => counts[at]);
      if (isStray || !present.length) return 0;
      const taught = wanted.filter(({ key }) => mentioned[at].includes(key));
      return (
        (relevance(wanted, at) + relevance(phrases, at)) *
        (weightOf(present) / weightOf(wanted)) *
        standing(sections[at]) *
        (1 + (TEACHING * weightOf(taught)) / weightOf(wanted))
      );
    }

    const results = sections
      .map((section, at) => ({ section, score: score(at), ...claim(digests[at], query) }))
      .filter(({ claimed, score }) => claimed || score > 0)
      .sort((a, b) => a.tier - b.tier || b.score - a.score);
    return { stems: [...query.keys], results };
  };
}
