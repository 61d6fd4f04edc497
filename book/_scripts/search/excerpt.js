// Picks the part of a section that best shows why it was found.

import { HAN, simplified } from "#book/search/chinese.js";
import { stem, WORD, words } from "#book/search/stems.js";

const LENGTH = 260;
const CHINESE_LENGTH = 130;
const SENTENCE_END = /(?<=[.?!]) (?=\p{Lu})|(?<=[。？！][”）]?)(?![”）])/u;

/**
 * The text from the first sentence that has the most of the query's words.
 * @param {string} text
 * @param {string[]} stems
 */
export function excerpt(text, stems) {
  const sentences = text.split(SENTENCE_END);
  const matches = sentences.map((sentence) => {
    const present = words(sentence);
    /** @param {string} word */
    const has = (word) =>
      HAN.test(word) ? present.some((run) => run.includes(word)) : present.includes(word);
    return stems.filter(has).length;
  });
  const rest = text.slice(text.indexOf(sentences[matches.indexOf(Math.max(...matches))] ?? ""));
  if (HAN.test(rest.slice(0, CHINESE_LENGTH))) return shortChinese(rest, stems);
  return rest.length > LENGTH ? `${rest.slice(0, LENGTH).replace(/ \S*$/, "")} …` : rest;
}

/**
 * A table has no full stops, so the first match may be far into its "sentence".
 * @param {string} text
 * @param {string[]} stems
 */
function shortChinese(text, stems) {
  const [before, match] = pieces(text, stems);
  const isFar = match && before.length > CHINESE_LENGTH * 0.75;
  const rest = isFar ? `……${text.slice(before.length - 20).replace(/^\w+/, "")}` : text;
  if (rest.length <= CHINESE_LENGTH) return rest;
  return `${rest.slice(0, CHINESE_LENGTH).replace(/[\w\s,[…，。、；：（“]+$/, "")}……`;
}

/**
 * The text in pieces, of which those at odd positions are the query's words.
 * @param {string} text
 * @param {string[]} stems
 */
export function pieces(text, stems) {
  const marked = Array(text.length).fill(false);
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (stems.includes(stem(word))) marked.fill(true, index, index + word.length);
  }
  const plain = simplified(text);
  for (const word of stems.filter((word) => HAN.test(word))) {
    for (let at = plain.indexOf(word); at >= 0; at = plain.indexOf(word, at + 1)) {
      marked.fill(true, at, at + word.length);
    }
  }
  const cuts = [0, ...[...marked, false].flatMap((is, at) => (is === !marked[at - 1] ? at : []))];
  return cuts.map((cut, at) => text.slice(cut, cuts[at + 1]));
}
