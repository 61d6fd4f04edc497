// The two errors of a fit, as root mean squares.

import { times } from "#book/playground/maths/matrix.js";
import { predict } from "#book/playground/maths/problem.js";

/** @import { Point } from "#book/playground/maths/problem.js" */

const NODES = 64;

/** Gauss–Legendre nodes on [−1, 1], by Newton's method, with weights that add up to 1. */
const QUADRATURE = times(NODES, (i) => {
  let x = Math.cos((Math.PI * (i + 0.75)) / (NODES + 0.5));
  let slope = 0;
  for (let step = 0; step < 6; step++) {
    let [before, value] = [1, x];
    for (let k = 2; k <= NODES; k++)
      [before, value] = [value, ((2 * k - 1) * x * value - (k - 1) * before) / k];
    slope = (NODES * (x * value - before)) / (x ** 2 - 1);
    x -= value / slope;
  }
  return { x, weight: 1 / ((1 - x ** 2) * slope ** 2) };
});

/** @type {(theta: number[], points: Point[]) => number} */
export function trainingError(theta, points) {
  const squares = points.reduce((sum, [x, y]) => sum + (y - predict(theta, x)) ** 2, 0);
  return Math.sqrt(squares / points.length);
}

/**
 * The error on endless new points, with x uniform on [−1, 1] and y = truth(x) + noise of size σ.
 * @type {(theta: number[], truth: (x: number) => number, sigma: number) => number}
 */
export function testError(theta, truth, sigma) {
  let squares = sigma ** 2;
  for (const { x, weight } of QUADRATURE) squares += weight * (predict(theta, x) - truth(x)) ** 2;
  return Math.sqrt(squares);
}
