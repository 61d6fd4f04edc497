// The exact minimum of the expected loss, when Gaussian noise of size s is added to x.
//
// Let g be the polynomial and m(x) = E g(x + ξ). Expanding in Hermite polynomials,
//   E (y − g(x + ξ))² = (y − m(x))² + Σ s²ᵏ/k! (the k-th derivative of m at x)²,  for k ≥ 1.
// That is least squares in m's coefficients, from which g's follow.

import { backSubstitute, dot, times, triangulate, zeros } from "#book/playground/maths/matrix.js";
import { LEAST_SINGULAR_VALUE, withIntercept } from "#book/playground/maths/problem.js";

/** @import { Fit, Problem } from "#book/playground/maths/problem.js" */

/** @type {(problem: Problem) => (s: number) => Fit} */
export function inputNoise(problem) {
  const { degree, rows } = problem;
  if (rows.length === 1) return () => withIntercept(problem, zeros(degree));
  const columns = times(degree + 1, Number);

  // blocks[k] measures the k-th derivative at the points, over √k!.
  const blocks = [rows];
  for (let k = 1; k <= degree; k++) {
    const derivative = (/** @type {number[]} */ row) =>
      row.map((_, j) => (j === 0 || j > degree ? 0 : (j * row[j - 1]) / Math.sqrt(k)));
    blocks.push(blocks[k - 1].slice(0, degree + 1 - k).map(derivative));
  }

  return (s) => {
    const stack = blocks.flatMap((block, k) => {
      const scale = s ** k;
      return block.map((row) => row.map((entry) => scale * entry));
    });
    triangulate(stack, columns);
    if (!(inverseNorm(stack, columns) < 1 / LEAST_SINGULAR_VALUE)) return null;
    const targets = stack.map((row) => row[degree + 1]);
    return unsmooth(backSubstitute(stack, columns, targets), s);
  };
}

/**
 * The Frobenius norm of the triangle's inverse: about one over its least singular value.
 * @type {(rows: number[][], columns: number[]) => number}
 */
function inverseNorm(rows, columns) {
  const inverse = columns.map((j) =>
    backSubstitute(rows, columns, zeros(columns.length).with(j, 1)),
  );
  return Math.sqrt(inverse.reduce((sum, column) => sum + dot(column, column), 0));
}

/**
 * g = Σ (−s²/2)ᵏ/k! (the 2k-th derivative of m), for k ≥ 0.
 * @type {(m: number[], s: number) => number[]}
 */
function unsmooth(m, s) {
  return m.map((_, j) => {
    let [sum, factor] = [0, 1];
    for (let k = 0, power = j; power < m.length; k++, power += 2) {
      sum += factor * m[power];
      factor *= (-(s ** 2) * (power + 1) * (power + 2)) / (2 * (k + 1));
    }
    return sum;
  });
}
