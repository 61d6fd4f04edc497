// The squared loss of a polynomial, reduced to at most one row for each parameter.

import { dot, times, triangulate } from "#book/playground/maths/matrix.js";

/** @typedef {[number, number]} Point */

/**
 * The intercept and then the weights, or null where round-off would decide them.
 * @typedef {number[] | null} Fit
 */

/**
 * Up to a constant, the loss is half the sum of (row · (b, w, −1))² over `rows`, which are
 * triangular. `centred` has rows (…, target) for w alone, with the best b put in.
 * @typedef {object} Problem
 * @property {number} degree
 * @property {number[][]} rows
 * @property {number[][]} centred
 */

/** Below this singular value, round-off can reach the four digits that are shown. */
export const LEAST_SINGULAR_VALUE = 1e-11;

/** @type {(points: Point[], degree: number) => Problem} */
export function reduce(points, degree) {
  // Points that share an x become one row, so that the number of rows left is exactly the rank.
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  for (const [x, y] of points) groups.set(x, [...(groups.get(x) ?? []), y]);
  const all = [...groups].map(([x, ys]) => {
    const weight = Math.sqrt(ys.length / points.length);
    const mean = ys.reduce((sum, y) => sum + y) / ys.length;
    const row = [weight];
    for (let j = 0; j < degree; j++) row.push(row[j] * x);
    row.push(weight * mean);
    return row;
  });
  triangulate(all, times(degree + 1, Number));
  const rows = all.slice(0, degree + 1);
  return { degree, rows, centred: rows.slice(1).map((row) => row.slice(1)) };
}

/**
 * The weights, with the intercept that suits them in front.
 * @type {(problem: Problem, w: number[]) => number[]}
 */
export function withIntercept({ rows: [top], degree }, w) {
  return [(top[degree + 1] - dot(w, top.slice(1))) / top[0], ...w];
}

/** @type {(theta: number[], x: number) => number} */
export function predict(theta, x) {
  let value = 0;
  for (let j = theta.length - 1; j >= 0; j--) value = value * x + theta[j];
  return value;
}
