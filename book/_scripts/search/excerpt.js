// Picks the part of a section that best shows why it was found.

import { stem, WORD, words } from "#book/search/stems.js";

const LENGTH = 260;

/**
 * The text from the first sentence that has the most of the query's words.
 * @param {string} text
 * @param {string[]} stems
 */
export function excerpt(text, stems) {
  const sentences = text.split(/(?<=[.?!]) (?=\p{Lu})|(?<=。)/u);
  const matches = sentences.map((sentence) => {
    const present = words(sentence);
    return stems.filter((word) => present.includes(word)).length;
  });
  const rest = sentences.slice(matches.indexOf(Math.max(...matches))).join(" ");
  return rest.length > LENGTH ? `${rest.slice(0, LENGTH).replace(/ \S*$/, "")} …` : rest;
}

/**
 * The text in pieces, of which those at odd positions are the query's words.
 * @param {string} text
 * @param {string[]} stems
 */
export function pieces(text, stems) {
  const found = [...text.matchAll(WORD)].filter(([word]) => stems.includes(stem(word)));
  const cuts = [0, ...found.flatMap((word) => [word.index, word.index + word[0].length])];
  return cuts.map((cut, at) => text.slice(cut, cuts[at + 1]));
}
