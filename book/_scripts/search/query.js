// Works out what a query asks for.

import { HAN, keysOf, standard, stretches, subject } from "#book/search/chinese.js";
import { bagOf, lengthOf, pairs } from "#book/search/digest.js";
import { labelKey } from "#book/search/names.js";
import { nameKey, words } from "#book/search/stems.js";
import { meant } from "#book/search/typos.js";

/** Two of the query's words side by side count as one more word, of this weight. */
const PAIR = 0.4;
/** So do three Chinese characters. */
const THREE = 0.2;

/**
 * @param {string} typed
 * @param {Map<string, number>} known how many sections have each stem
 * @param {Map<string, string>} translations the book's Chinese for some English stems
 */
export function readQuery(typed, known, translations) {
  // An input method may give full-width letters, and 。 for the dot in a name.
  const text = typed.normalize("NFKC").replace(/(?<=\w)。(?=\w)/g, ".");
  const hasChinese = HAN.test(text);
  const stems = words(subject(text)).flatMap((word) =>
    HAN.test(word) ? word : meant(word, known),
  );
  // Readers write "dropout 的比例" where the book has 暂退法.
  const sought = stems.map((word) => (hasChinese && translations.get(word)) || word);
  // The keys of a run of characters share its weight, or a long term would drown a short one.
  const wanted = new Map(
    sought.flatMap((word) =>
      keysOf(word).map((key, _, keys) => [key, Math.max(1, lengthOf([word])) / keys.length]),
    ),
  );
  return {
    text,
    hasChinese,
    stems,
    wanted,
    phrases: new Map([
      ...pairs(sought).map((pair) => /** @type {const} */ ([pair, PAIR])),
      ...stretches(standard(text), 3).map((three) => /** @type {const} */ ([three, THREE])),
    ]),
    keys: new Set([...wanted.keys(), ...stems.flatMap(keysOf)]),
    key: nameKey(text),
    label: labelKey(text),
    bag: bagOf(stems),
  };
}
