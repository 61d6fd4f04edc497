// The methods that keep a share of each eigen-component of the least-squares weights.

import { dot, perpendicularRows, times, zeros } from "#book/playground/maths/matrix.js";
import { LEAST_SINGULAR_VALUE, withIntercept } from "#book/playground/maths/problem.js";

/** @import { Fit, Point, Problem } from "#book/playground/maths/problem.js" */

/** With |x| ≤ 1 and at most 15 powers, every curvature is under 10, so no step overshoots. */
const STEP_SIZE = 0.1;

/** @type {(centred: number[][], degree: number) => { row: number[], h: number }[]} */
const components = (centred, degree) =>
  perpendicularRows(centred, degree).map((row) => ({ row, h: dot(row, row, degree) }));

/**
 * The weights that keep `share(h)` of the component whose curvature is h.
 * @type {(parts: ReturnType<typeof components>, degree: number, share: (h: number) => number) => number[]}
 */
function filtered(parts, degree, share) {
  const w = zeros(degree);
  for (const { row, h } of parts) {
    const amount = h > 0 ? (share(h) / h) * row[degree] : 0;
    for (let j = 0; j < degree; j++) w[j] += amount * row[j];
  }
  return w;
}

/**
 * Of all the weights with the least loss, those of smallest norm.
 * @type {(problem: Problem) => Fit}
 */
export function leastSquares(problem) {
  const parts = components(problem.centred, problem.degree);
  if (parts.some(({ h }) => h < LEAST_SINGULAR_VALUE ** 2)) return null;
  const w = filtered(parts, problem.degree, () => 1);
  return withIntercept(problem, w);
}

/** @type {(problem: Problem) => (lam: number) => Fit} */
export function ridge(problem) {
  const parts = components(problem.centred, problem.degree);
  return (lam) => {
    const w = filtered(parts, problem.degree, (h) => h / (h + lam));
    return withIntercept(problem, w);
  };
}

/** @type {(problem: Problem) => (steps: number) => Fit} */
export function earlyStopping(problem) {
  const parts = components(problem.centred, problem.degree);
  return (steps) => {
    // 1 − (1 − ηh)ᵗ, in a form that keeps its digits when ηh is tiny.
    const share = (/** @type {number} */ h) => -Math.expm1(steps * Math.log1p(-STEP_SIZE * h));
    return withIntercept(problem, filtered(parts, problem.degree, share));
  };
}

/**
 * Ridge with λ = q/(1 − q), on columns divided by their root mean squares.
 * @type {(problem: Problem, points: Point[]) => (rate: number) => Fit}
 */
export function dropout(problem, points) {
  const { centred, degree } = problem;
  const scales = times(degree, (j) => {
    const squares = points.reduce((sum, [x]) => sum + x ** (2 * j + 2), 0);
    return Math.sqrt(squares / points.length) || 1;
  });
  const scaled = centred.map((row) => row.map((entry, j) => entry / (scales[j] ?? 1)));
  const parts = components(scaled, degree);
  return (rate) => {
    const inScales = filtered(parts, degree, (h) => h / (h + rate / (1 - rate)));
    const w = inScales.map((weight, j) => weight / scales[j]);
    return withIntercept(problem, w);
  };
}
