// The names that stand for a section: those of the terms it teaches, or of a part of `lib`.

/** @import { Section, Term } from "#book/search/contents.js" */

/**
 * "Maximum a posteriori (MAP)" has two names, and so has "装袋法（自助聚合）".
 * @param {Term} term
 */
export function namesOf({ name, chinese, also }) {
  const english = name.includes(";") ? [name.replace(/ \(.*\)/, "")] : name.split(/, | \(|\)/);
  return [name, ...english, ...chinese.split(/[（）、]/), ...also].filter(Boolean);
}

/** @param {Section} section */
export const isLibEntry = (section) => section.id.startsWith("lib.");

/**
 * Whether the query is this entry's name, with as much of "lib.linear." as the reader cared to type.
 * @param {Section} section
 * @param {string} query
 */
export function isNamedInLib(section, query) {
  const typed = query.replace(/^[\s.`]+|\(.*|[\s`]+$/g, "").toLowerCase();
  return isLibEntry(section) && `.${section.id.toLowerCase()}`.endsWith(`.${typed}`);
}
