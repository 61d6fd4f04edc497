// The least of a quadratic loss of two weights, inside a disc or a diamond.

import { clamp, dot } from "#book/playground/maths/matrix.js";

/** @import { Point } from "#book/playground/maths/problem.js" */

/**
 * The curvature is 1/stretch² in the direction `tilt`, in degrees, and 1 across it.
 * @typedef {{ w1: number, w2: number, tilt: number, stretch: number }} Bowl
 */

/**
 * The weights, their loss above the minimum, and the λ whose penalty gives the same weights.
 * @typedef {{ w: Point, loss: number, lam: number }} Solution
 */

/** @type {Point[]} */
export const CORNERS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @type {(degrees: number) => Point} */
export const heading = (degrees) => [
  Math.cos((degrees * Math.PI) / 180),
  Math.sin((degrees * Math.PI) / 180),
];

/**
 * F(H) v: each eigen-component of v, times F of its curvature.
 * @type {(bowl: Bowl, v: Point, F: (h: number) => number) => Point}
 */
export function scaled({ tilt, stretch }, v, F) {
  const q = heading(tilt);
  const extra = (F(stretch ** -2) - F(1)) * dot(q, v);
  return [F(1) * v[0] + extra * q[0], F(1) * v[1] + extra * q[1]];
}

/** @type {(bowl: Bowl, w: Point) => { gradient: Point, loss: number }} */
function evaluate(bowl, w) {
  /** @type {Point} */
  const offset = [w[0] - bowl.w1, w[1] - bowl.w2];
  const gradient = scaled(bowl, offset, (h) => h);
  return { gradient, loss: dot(offset, gradient) / 2 };
}

/** @type {(bowl: Bowl, budget: number) => Solution} */
export function inDisc(bowl, budget) {
  const distance = Math.hypot(bowl.w1, bowl.w2);
  if (distance <= budget + 1e-12) return { w: [bowl.w1, bowl.w2], loss: 0, lam: 0 };
  const ridge = (/** @type {number} */ lam) =>
    scaled(bowl, [bowl.w1, bowl.w2], (h) => h / (h + lam));
  let [low, lam] = [0, distance / budget];
  for (let step = 0; step < 60; step++) {
    const middle = (low + lam) / 2;
    if (Math.hypot(...ridge(middle)) > budget) low = middle;
    else lam = middle;
  }
  const w = ridge(lam);
  return { w, loss: evaluate(bowl, w).loss, lam };
}

/** @type {(bowl: Bowl, budget: number) => Solution} */
export function inDiamond(bowl, budget) {
  const distance = Math.abs(bowl.w1) + Math.abs(bowl.w2);
  if (distance <= budget + 1e-12) return { w: [bowl.w1, bowl.w2], loss: 0, lam: 0 };
  const onEdges = CORNERS.map(([x, y]) => {
    /** @type {Point[]} */
    const [from, edge] = [
      [budget * x, budget * y],
      [-budget * (x + y), budget * (x - y)],
    ];
    const curvature = dot(
      edge,
      scaled(bowl, edge, (h) => h),
    );
    // Rounded, so that round-off cannot leave a solution a hair away from its corner.
    const share = Number(
      clamp(-dot(evaluate(bowl, from).gradient, edge) / curvature, 0, 1).toFixed(12),
    );
    /** @type {Point} */
    const w = [from[0] + share * edge[0], from[1] + share * edge[1]];
    const { gradient, loss } = evaluate(bowl, w);
    return { w, loss, lam: Math.max(...gradient.map(Math.abs)) };
  });
  return onEdges.reduce((best, next) => (next.loss < best.loss ? next : best));
}

/**
 * The directions of the two rays from a corner, between which lies every w* that it catches.
 * @type {(bowl: Bowl, corner: Point) => Point[]}
 */
export const catchment = (bowl, [x, y]) => [
  scaled(bowl, [x + y, y - x], (h) => 1 / h),
  scaled(bowl, [x - y, y + x], (h) => 1 / h),
];
