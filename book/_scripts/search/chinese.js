// Reads Chinese: in either script, in the words of any region, and with no spaces to go by.

export const HAN = /\p{sc=Han}/u;
const HAN_RUN = /\p{sc=Han}+/gu;

const { characters, wording } = bookContents;
const SIMPLIFIED = new Map(
  [...characters.traditional].map((character, at) => [character, characters.simplified[at]]),
);

/**
 * The text in simplified characters, each in the place of the one that it stands for.
 * @param {string} text
 */
export const simplified = (text) =>
  text.replace(/\p{sc=Han}/gu, (character) => SIMPLIFIED.get(character) ?? character);

/**
 * A function that replaces these words, the longest first, unless they are part of a `whole` one.
 * @param {string[][]} changes each word, and what to put for it
 */
function replacer(changes) {
  const table = new Map(
    [...changes, ...wording.whole.map((word) => [word, word])].map(([word, put]) => [
      simplified(word),
      simplified(put),
    ]),
  );
  const pattern = new RegExp([...table.keys()].sort((a, b) => b.length - a.length).join("|"), "g");
  /** @param {string} text */
  return (text) => text.replace(pattern, (word) => table.get(word) ?? word);
}

const reword = replacer(
  Object.entries(wording.same).flatMap(([ours, others]) =>
    others.map((other) => [other, HAN.test(ours) ? ours : ` ${ours} `]),
  ),
);
const dropFillers = replacer(wording.fillers.map((filler) => [filler, " "]));

/**
 * The text in the book's characters and words.
 * @param {string} text
 */
export const standard = (text) => (HAN.test(text) ? reword(simplified(text)) : text);

/**
 * The same, without the words that only make it a question or a phrase.
 * @param {string} text
 */
export const subject = (text) => (HAN.test(text) ? dropFillers(standard(text)) : text);

/**
 * Each stretch of so many Chinese characters in the text.
 * @param {string} text
 * @param {number} length
 */
export const stretches = (text, length) =>
  (text.match(HAN_RUN) ?? []).flatMap((run) =>
    [...run].slice(length - 1).map((_, at) => [...run].slice(at, at + length).join("")),
  );

/**
 * What is looked up for a word. Most Chinese words have two characters, so a run of them gives
 * every two that stand side by side, and no dictionary is needed to cut it.
 * @param {string} word a stem, or a run of Chinese characters
 */
export const keysOf = (word) => (stretches(word, 2).length ? stretches(word, 2) : [word]);

/**
 * The share of the query's Chinese characters that form words which the book has.
 * @param {string[]} stems
 * @param {(key: string) => boolean} isKnown
 */
export function familiarity(stems, isKnown) {
  const familiar = stems
    .filter((word) => HAN.test(word))
    .flatMap((run) => {
      const known = keysOf(run).map(isKnown);
      return [...run].map((_, at) => known[at - 1] || known[at]);
    });
  return familiar.filter(Boolean).length / familiar.length;
}
