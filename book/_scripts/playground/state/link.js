// A state as the text after # in an address: v=1&method=lasso&lam=0.01&points=0,1;0.5,-1&end
// The closing "end" tells a link that was cut short from a whole one.

import { Y_LIMIT } from "#book/playground/maths/samples.js";
import {
  CHOICES,
  DEFAULTS,
  MOST_POINTS,
  rangeOf,
  STOPS,
  WHOLE_NUMBERS,
} from "#book/playground/state/fields.js";
import { LINK_FAULTS } from "#book/playground/words.js";

/** @import { ChoiceName, NumberName, State } from "#book/playground/state/fields.js" */

const VERSION = 1;
const LONGEST = 4000;
const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/;
const POINT = /^-?\d(\.\d{1,3})?,-?\d(\.\d{1,3})?$/;

/** A link that cannot be opened. The message is for the reader. */
export class LinkError extends Error {}

/** Whether a fragment is meant as a state, however damaged, and not as a heading. @param {string} text */
export const isLink = (text) => /^v$|[=&]|%3D/i.test(text);

/** @param {State} state */
export function encode(state) {
  const parts = Object.entries(DEFAULTS).flatMap(([name, usual]) => {
    const value = state[/** @type {keyof State} */ (name)];
    return value === usual ? [] : [`${name}=${Array.isArray(value) ? value.join(";") : value}`];
  });
  return [`v=${VERSION}`, ...parts, "end"].join("&");
}

/** @type {(text: string) => State} */
export function decode(text) {
  if (text.length > LONGEST) throw new LinkError(LINK_FAULTS.tooLong(LONGEST));
  // Mail and chat programs escape the punctuation.
  const plain = text.replace(/%(26|2B|2C|3B|3D)/gi, (escaped) => decodeURIComponent(escaped));
  const [first, ...parts] = plain.split("&");
  const version = Number(/^v=(\d{1,6})$/.exec(first)?.[1]);
  if (version > VERSION) throw new LinkError(LINK_FAULTS.newer(version, VERSION));
  // A link copied from a sentence can bring its full stop or bracket along.
  if (!/^end[.,;:!?)\]]*$/.test(parts.pop() ?? "")) throw new LinkError(LINK_FAULTS.cutShort);
  if (version !== VERSION) throw new LinkError(LINK_FAULTS.noVersion);

  const given = new Map();
  for (const part of parts) {
    const [name, ...rest] = part.split("=");
    if (given.has(name)) throw new LinkError(LINK_FAULTS.twice(name));
    given.set(name, read(name, rest.join("=")));
  }
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}

/** @type {(name: string, text: string) => State[keyof State]} */
function read(name, text) {
  if (name === "points") return readPoints(text);
  if (Object.hasOwn(CHOICES, name)) {
    const choices = CHOICES[/** @type {ChoiceName} */ (name)];
    if (!choices.includes(text)) throw new LinkError(LINK_FAULTS.choice(name, text, choices));
    return text;
  }
  if (!Object.hasOwn(STOPS, name)) throw new LinkError(LINK_FAULTS.unknown(name));
  const [low, high] = rangeOf(/** @type {NumberName} */ (name));
  const [value, whole] = [Number(text), WHOLE_NUMBERS.includes(name)];
  if (!NUMBER.test(text) || value < low || value > high || (whole && !Number.isInteger(value)))
    throw new LinkError(LINK_FAULTS.number(name, text, whole, low, high));
  return value;
}

/** @type {(text: string) => State["points"]} */
function readPoints(text) {
  const pairs = text ? text.split(";") : [];
  if (pairs.length > MOST_POINTS)
    throw new LinkError(LINK_FAULTS.tooMany(pairs.length, MOST_POINTS));
  return pairs.map((pair) => {
    const [x, y] = pair.split(",").map(Number);
    if (!POINT.test(pair) || Math.abs(x) > 1 || Math.abs(y) > Y_LIMIT)
      throw new LinkError(LINK_FAULTS.point(pair, Y_LIMIT));
    return [x, y];
  });
}
