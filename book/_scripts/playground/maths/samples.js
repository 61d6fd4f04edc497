// The truths, and the samples drawn from them. Links name both, so neither may ever change.

import { clamp, times } from "#book/playground/maths/matrix.js";

/** @import { Point } from "#book/playground/maths/problem.js" */

export const Y_LIMIT = 2.5;

/** @type {Record<string, (x: number) => number>} */
export const TRUTHS = {
  wave: (x) => Math.sin(Math.PI * x),
  line: (x) => x,
  cubic: (x) => 3 * x ** 3 - 2 * x,
  peak: (x) => 2 / (1 + 25 * x ** 2) - 1,
};

/** NumPy's first draws from seed 0, so that sample 0 of the wave is the chapters' own. */
const CHAPTERS_DRAWS = [
  0.1257, -0.1321, 0.6404, 0.1049, -0.5357, 0.3616, 1.304, 0.9471, -0.7037, -1.2654, -0.6233,
  0.0413, -2.325, -0.2188, -1.2459, -0.7323, -0.5443, -0.3163, 0.4116, 1.0425, -0.1285, 1.3665,
  -0.6652, 0.3515, 0.9035, 0.094, -0.7435, -0.9217, -0.4577, 0.2202, -1.0096, -0.2092, -0.1592,
  0.5408, 0.2147, 0.3554, -0.6538, -0.1296, 0.784, 1.4934, -1.2591, 1.5139, 1.3459, 0.7813, 0.2645,
  -0.3139, 1.458, 1.9603, 1.8016, 1.3151, 0.3574, -1.2083, -0.0045, 0.6565, -1.2884, 0.3951, 0.4299,
  0.696, -1.1841, -0.6617,
];

/**
 * A number between 0 and 1 that depends on `counter` as if at random: MurmurHash3's last step.
 * @param {number} counter
 */
function uniform(counter) {
  let bits = Math.imul(counter, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
}

/**
 * The i-th standard Gaussian of a sample, by Box and Muller's method.
 * @type {(sample: number, i: number) => number}
 */
function gaussian(sample, i) {
  if (sample === 0) return CHAPTERS_DRAWS[i];
  const counter = 1024 * sample + 2 * i;
  return Math.sqrt(-2 * Math.log(uniform(counter))) * Math.cos(2 * Math.PI * uniform(counter + 1));
}

/** @type {(value: number, decimals: number) => number} */
export const rounded = (value, decimals) => Math.round(value * 10 ** decimals) / 10 ** decimals + 0;

/**
 * The nearest point inside the picture that a link can hold exactly.
 * @type {(point: Point) => Point}
 */
export const onGrid = ([x, y]) => [
  rounded(clamp(x, -1, 1), 3),
  rounded(clamp(y, -Y_LIMIT, Y_LIMIT), 3),
];

/** @type {(source: { truth: string, n: number, sigma: number, sample: number }) => Point[]} */
export function drawSample({ truth, n, sigma, sample }) {
  return times(n, (i) => {
    const x = rounded((2 * i) / (n - 1) - 1, 3);
    return onGrid([x, TRUTHS[truth](x) + sigma * gaussian(sample, i)]);
  });
}
