// Reduces text to words that compare equal whatever their case, ending or spelling.

import { HAN, standard, subject } from "#book/search/chinese.js";

// Chinese has no spaces, so a whole run of it counts as one word here.
export const WORD = /\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}∞])+(?:['’]s\b)?/gu;

const FILLERS = new Set(
  `a about an and are as at be between by can could did do does explain for from get give go how i if in into
  is it its me my not of on or s should so than that the their then there these they this to use was we
  what when where which who why will with would you your`.split(/\s+/),
);

/** @type {Record<string, string>} */
const GREEK = { λ: "lambda", α: "alpha", η: "eta", ρ: "rho", σ: "sigma", ε: "epsilon", ℓ: "l" };

/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/(?<=\w{3}[lrdmnts])is(?=e[sdr]?s?$|ing$|ations?$)/, "iz"],
  [/yz(?=e|ing)/, "ys"],
  [/(?<=col|neighb|behavi|fav|tum)our/, "or"],
  [/^center(ing|ed)/, "centr$1"],
  [/^center/, "centre"],
  [/(?<=label|model)l(?=ed|ing)/, ""],
  [/parametri/, "parameteri"],
  [/^(defen|licen)se/, "$1ce"],
  [/^disk/, "disc"],
];

/** Words that mean the same here, and that the stemmer keeps apart. */
const SAME = [
  "against vs versus",
  "bias biased",
  "choose chose chosen choice pick",
  "matrix matrices",
  "minimum minima",
  "network net",
  "overconfident overconfidence",
  "penalty penalize",
  "proof prove derive derivation",
  "shrink shrinkage shrunk",
  "sparse sparsity",
  "weight coefficient",
];

const stemmer = new Stemmer();
/** @type {Map<string, string>} */
const stems = new Map();
const canonical = new Map(
  SAME.map((line) => line.split(" ").map((word) => stemmer.stemWord(word))).flatMap((group) =>
    group.map((word) => [word, group[0]]),
  ),
);

/** @param {string} word */
function spell(word) {
  const plain = word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]s$/gu, "")
    .replace(/[λαηρσεℓ]/g, (letter) => GREEK[letter]);
  return SPELLINGS.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), plain);
}

/** @param {string} text */
const split = (text) => text.replace(/\bsklearn\b/gi, "scikit learn").match(WORD) ?? [];

/**
 * The form in which a word is looked up, or "" for one that says nothing of the subject.
 * @param {string} word
 */
export function stem(word) {
  if (HAN.test(word)) return word;
  let found = stems.get(word);
  if (found === undefined) {
    const spelt = spell(word);
    const root = FILLERS.has(spelt) ? "" : stemmer.stemWord(spelt);
    found = canonical.get(root) ?? root;
    stems.set(word, found);
  }
  return found;
}

/** @param {string} text */
export const words = (text) => split(standard(text)).map(stem).filter(Boolean);

/**
 * The form in which whole names are compared. It is stricter than stems, which would confuse
 * "regularizer" with "regularization", but blind to spaces, hyphens and plurals.
 * @param {string} text
 */
export function nameKey(text) {
  const spelt = split(subject(text)).map(spell);
  const first = spelt.findIndex((word) => !FILLERS.has(word));
  return spelt
    .slice(Math.max(first, 0))
    .join("")
    .replace(/(?<=..)(ie|y|e|se)?s?$/, "");
}
