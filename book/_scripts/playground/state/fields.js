// What the playground's state holds. A link leaves out what is at its default, so the defaults
// are part of the stored format: they may never change, and a range may only grow.

import { times } from "#book/playground/maths/matrix.js";
import { rounded } from "#book/playground/maths/samples.js";

/** @import { Point } from "#book/playground/maths/problem.js" */

export const MOST_POINTS = 60;

export const DEFAULTS = {
  view: "fit",
  method: "ridge",
  degree: 12,
  lam: 0.001,
  rho: 0.5,
  t: 10000,
  s: 0.1,
  q: 0.01,
  truth: "wave",
  n: 15,
  sigma: 0.3,
  sample: 0,
  w1: 1.9,
  w2: 0.5,
  tilt: 135,
  stretch: 1.5,
  budget: 1,
  /** The reader's own points, or null while they are the sample. @type {Point[] | null} */
  points: null,
};

/** @typedef {typeof DEFAULTS} State */
/** @typedef {keyof typeof CHOICES} ChoiceName */
/** @typedef {Exclude<keyof State, ChoiceName | "points">} NumberName */

export const CHOICES = {
  view: ["fit", "geometry"],
  method: ["none", "ridge", "lasso", "net", "stopping", "noise", "dropout"],
  truth: ["wave", "line", "cubic", "peak"],
};

/** @type {(low: number, high: number, step: number) => number[]} */
const evenly = (low, high, step) =>
  times(Math.round((high - low) / step) + 1, (i) => rounded(low + i * step, 2));

/** Ten round numbers to a decade. @type {(low: number, high: number) => number[]} */
const decades = (low, high) =>
  times(10 * (high - low) + 1, (i) =>
    Number(`${[1, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6, 8][i % 10]}e${low + Math.floor(i / 10)}`),
  );

/**
 * Where each slider stops. A link may hold any number between the first and the last.
 * @type {Record<NumberName, number[]>}
 */
export const STOPS = {
  degree: evenly(1, 15, 1),
  lam: decades(-8, 1),
  rho: evenly(0.05, 0.95, 0.05),
  t: decades(0, 10).filter(Number.isInteger),
  s: decades(-3, 0),
  q: [...decades(-6, 0).slice(0, -1), 0.9],
  n: evenly(2, MOST_POINTS, 1),
  sigma: evenly(0, 0.5, 0.05),
  sample: [0, 9999],
  w1: [-2.5, 2.5],
  w2: [-2.5, 2.5],
  tilt: evenly(0, 359, 1),
  stretch: evenly(1, 5, 0.05),
  budget: evenly(0.1, 3, 0.05),
};

export const WHOLE_NUMBERS = ["degree", "t", "n", "sample"];

/** @type {(name: NumberName) => [number, number]} */
export const rangeOf = (name) => [STOPS[name][0], STOPS[name][STOPS[name].length - 1]];

/** The position of the stop that is nearest to `value`. @type {(name: NumberName, value: number) => number} */
export function nearestStop(name, value) {
  const gaps = STOPS[name].map((stop) => Math.abs(stop - value));
  return gaps.indexOf(Math.min(...gaps));
}
