// The names that stand for a section: those of the terms it teaches, or of a part of `lib`.

/** @import { Section, Term } from "#book/search/contents.js" */
import { standard } from "#book/search/chinese.js";
import { nameKey, words } from "#book/search/stems.js";

/**
 * "Maximum a posteriori (MAP)" has two names, and so has "装袋法（自助聚合）".
 * @param {Term} term
 */
export function namesOf({ name, chinese, also }) {
  const english = name.includes(";") ? [name.replace(/ \(.*\)/, "")] : name.split(/, | \(|\)/);
  return [name, ...english, ...chinese.split(/[（）、]/), ...also].filter(Boolean);
}

/** @param {Term} term */
export const firstChineseName = ({ chinese }) => chinese.split("（")[0];

/**
 * The Chinese for each one-word English name in the glossary, by its stem.
 * @param {Term[]} terms
 * @returns {Map<string, string>}
 */
export function translations(terms) {
  const found = new Map();
  for (const term of terms.filter(({ definition }) => definition)) {
    const chinese = standard(firstChineseName(term));
    if (!/^\p{sc=Han}+$/u.test(chinese)) continue;
    for (const name of namesOf(term)) {
      if (/^[a-z]+$/i.test(name)) found.set(words(name)[0], chinese);
    }
  }
  return found;
}

/**
 * The form in which "Exercise 8.2" or "习题 8.2" is compared.
 * @param {string} label
 */
export const labelKey = (label) => standard(label).toLowerCase().replace(/\s/g, "");

/**
 * Whether the query names a page by its title, or an exercise by its number.
 * @param {Section} section
 * @param {{ key: string, label: string }} query
 */
export function isTitled({ id, title }, { key, label }) {
  if (!id) return nameKey(title) === key;
  const colon = title.search(/[:：]/);
  return colon > 0 && /\d/.test(label) && labelKey(title.slice(0, colon)) === label;
}

/** @param {Section} section */
export const isLibEntry = (section) => section.id.startsWith("lib.");

/**
 * Whether the query is this entry's name, with as much of "lib.linear." as the reader cared to type.
 * @param {Section} section
 * @param {string} query
 */
export function isNamedInLib(section, query) {
  if (!isLibEntry(section)) return false;
  const typed = query.replace(/^[\s.`]+|\(.*|[\s`]+$/g, "").toLowerCase();
  return `.${section.id.toLowerCase()}`.endsWith(`.${typed}`);
}
