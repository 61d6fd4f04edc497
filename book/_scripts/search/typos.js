// Guesses what was meant by a word that the book does not have.

import { stem } from "#book/search/stems.js";

/**
 * Whether one letter added, dropped, changed or swapped turns one word into the other.
 * @param {string} a
 * @param {string} b
 */
function oneSlipApart(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return (
    a.slice(at + 1) === b.slice(at + 1) ||
    a.slice(at) === b.slice(at + 1) ||
    a.slice(at + 1) === b.slice(at) ||
    (swapped && a.slice(at + 2) === b.slice(at + 2))
  );
}

/**
 * The word itself, the commonest word close to it, or two words that it runs together.
 * @param {string} word a stem
 * @param {Map<string, number>} known how many sections have each stem
 * @returns {string[]}
 */
export function meant(word, known) {
  if (known.has(word) || word.length < 5 || word.length > 30) return [word];
  const [close] = [...known]
    .filter(([other]) => other.startsWith(word) || oneSlipApart(word, other))
    .sort((a, b) => b[1] - a[1]);
  if (close) return [close[0]];
  for (let cut = 3; cut <= word.length - 3; cut++) {
    const parts = [stem(word.slice(0, cut)), stem(word.slice(cut))];
    if (parts.every((part) => known.has(part))) return parts;
  }
  return [word];
}
