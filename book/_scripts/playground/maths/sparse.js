// The lasso and the elastic net, by an active set. Coordinate descent would need millions of
// sweeps here, since high powers of x are nearly collinear.

import {
  backSubstitute,
  forwardSubstitute,
  times,
  triangulate,
  zeros,
} from "#book/playground/maths/matrix.js";
import { withIntercept } from "#book/playground/maths/problem.js";

/** @import { Fit, Problem } from "#book/playground/maths/problem.js" */

const MOST_STEPS = 2000;
const SLACK = 1e-9;

/**
 * Each call starts from the weights of the last, which makes a path of falling λ quick.
 * @type {(problem: Problem, rho: number) => (lam: number) => Fit}
 */
export function elasticNet(problem, rho) {
  const { centred, degree } = problem;
  const w = zeros(degree);
  return (lam) => {
    const rows = centred.map((row) => [...row]);
    // The L2 penalty is the squared loss of one more row for each weight.
    if (rho < 1)
      for (let j = 0; j < degree; j++)
        rows.push(zeros(degree + 1).with(j, Math.sqrt(lam * (1 - rho))));
    return minimize(rows, w, lam * rho) ? withIntercept(problem, w) : null;
  };
}

/**
 * Move w to the minimum of ½ Σ (row · (w, −1))² + λ‖w‖₁, and say whether it got there.
 * @type {(rows: number[][], w: number[], lam: number) => boolean}
 */
function minimize(rows, w, lam) {
  const target = w.length;
  for (let step = 0; step < MOST_STEPS; step++) {
    const active = times(w.length, Number).filter((j) => w[j] !== 0);
    triangulate(rows, active);

    // With the signs held, the minimum leaves these residuals. Taking them from the optimality
    // conditions, and not by subtraction, keeps their digits when λ is tiny.
    const pulls = active.map((j) => lam * Math.sign(w[j]));
    const held = forwardSubstitute(rows, active, pulls);
    const residuals = rows.map((row, i) => held[i] ?? row[target]);
    const fitted = rows.map((row, i) => row[target] - residuals[i]);
    const toward = backSubstitute(rows, active, fitted).map((best, k) => best - w[active[k]]);
    if (advance(w, active, toward, 1) < 1) continue;

    const c = w.map((weight, j) =>
      weight === 0 ? rows.reduce((sum, row, i) => sum + row[j] * residuals[i], 0) : 0,
    );
    const sizes = c.map(Math.abs);
    const entering = sizes.indexOf(Math.max(...sizes));
    if (sizes[entering] <= lam * (1 + SLACK)) return true;

    // The active weights give way as the new one grows. If their columns span its column, the
    // curvature is zero, and it grows until one of them is gone.
    const sign = Math.sign(c[entering]);
    const column = rows.map((row) => -sign * row[entering]);
    const curvature = column.slice(active.length).reduce((sum, entry) => sum + entry ** 2, 0);
    const direction = [...backSubstitute(rows, active, column), sign];
    advance(w, [...active, entering], direction, (sizes[entering] - lam) / curvature);
  }
  return false;
}

/**
 * Go along `direction` as far as `limit`, or until a weight reaches zero. Returns how far that was.
 * @type {(w: number[], columns: number[], direction: number[], limit: number) => number}
 */
function advance(w, columns, direction, limit) {
  const toZero = columns.map((j, k) => (w[j] * direction[k] < 0 ? -w[j] / direction[k] : Infinity));
  const length = Math.min(limit, ...toZero);
  columns.forEach((j, k) => {
    w[j] = toZero[k] === length ? 0 : w[j] + length * direction[k];
  });
  return length;
}
