// What the ranking needs to know of a section: its names, and how much it says of each word.

/** @import { Section, Term } from "#book/search/contents.js" */
import { HAN, keysOf, subject } from "#book/search/chinese.js";
import { isLibEntry, namesOf } from "#book/search/names.js";
import { nameKey, words } from "#book/search/stems.js";

/** How much one occurrence of a word counts in each part of a section. */
const WEIGHTS = { title: 5, names: 3, anchor: 3, chapter: 1, text: 1, code: 0.3 };
const TYPICAL_LENGTH = 150;
/** Chinese needs about this many characters for each English word that is not a filler. */
const CHARACTERS_IN_A_WORD = 2.5;

/** @param {string[]} stems */
export const pairs = (stems) =>
  stems
    .slice(1)
    .map((word, at) => [stems[at], word].sort().join(" "))
    .filter((pair) => !HAN.test(pair));

/**
 * The words, or Chinese characters, in no order.
 * @param {string[]} stems
 */
export const bagOf = (stems) =>
  [...new Set(stems.flatMap((word) => (HAN.test(word) ? [...word] : word)))].sort().join(" ");

/** @param {string[]} stems */
export const lengthOf = (stems) =>
  stems.reduce((sum, word) => sum + (HAN.test(word) ? word.length / CHARACTERS_IN_A_WORD : 1), 0);

/**
 * @param {Section} section
 * @param {Term[]} terms those that it teaches
 * @param {boolean} isChinese
 */
export function digest(section, terms, isChinese) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  // Chinese is kept as text. To count all its pairs of characters would delay the first search.
  /** @type {{ text: string, weight: number, most: number }[]} */
  const chinese = [];
  /** @param {string[]} keys @param {number} weight @param {number} most times that a word counts */
  const count = (keys, weight, most = Number.POSITIVE_INFINITY) => {
    const runs = [];
    for (const key of keys) {
      if (HAN.test(key)) runs.push(key);
      else counts.set(key, (counts.get(key) ?? 0) + weight);
    }
    if (runs.length) chinese.push({ text: runs.join(" "), weight, most });
  };
  /** @param {string[]} stems */
  const withPairs = (stems) => [...stems, ...pairs(stems)];

  const text = words([section.text, ...terms.map((term) => term.definition)].join(" "));
  const names = terms.flatMap((term) =>
    namesOf(term).map((name) => {
      const stems = words(subject(name));
      return { term, stems, key: nameKey(name), bag: bagOf(stems), keys: stems.flatMap(keysOf) };
    }),
  );
  count(withPairs(text), WEIGHTS.text / (0.5 + (0.5 * lengthOf(text)) / TYPICAL_LENGTH));
  count(withPairs(words(section.title)), WEIGHTS.title);
  count([...new Set(names.flatMap(({ stems }) => withPairs(stems)))], WEIGHTS.names, 1);
  count(words(section.chapter), WEIGHTS.chapter);
  count(words(section.code), WEIGHTS.code);
  // An anchor has the words of the English heading.
  if (isChinese && !isLibEntry(section)) count(withPairs(words(section.id)), WEIGHTS.anchor);

  /** @param {string} key */
  const countChinese = (key) =>
    chinese.reduce(
      (sum, { text, weight, most }) =>
        text.includes(key) ? sum + weight * Math.min(most, text.split(key).length - 1) : sum,
      0,
    );
  return { section, names, counts, countChinese };
}
