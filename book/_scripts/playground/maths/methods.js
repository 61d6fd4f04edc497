// Every regularizer: the fit that a state asks for, and the errors along its slider.

import { testError, trainingError } from "#book/playground/maths/errors.js";
import { dropout, earlyStopping, leastSquares, ridge } from "#book/playground/maths/filters.js";
import { inputNoise } from "#book/playground/maths/noise.js";
import { reduce } from "#book/playground/maths/problem.js";
import { drawSample, TRUTHS } from "#book/playground/maths/samples.js";
import { elasticNet } from "#book/playground/maths/sparse.js";

/** @import { Fit, Point, Problem } from "#book/playground/maths/problem.js" */
/** @import { NumberName, State } from "#book/playground/state/fields.js" */
/** @typedef {{ theta: number[], training: number, test: number }} Result */

/**
 * `knob` is the number that the method is tuned by, and `solver` gives the fit at any value of it.
 * @type {Record<string, { knob: NumberName, solver: (problem: Problem, points: Point[], rho: number) => (value: number) => Fit }>}
 */
export const METHODS = {
  none: { knob: "degree", solver: (_, points) => (degree) => leastSquares(reduce(points, degree)) },
  ridge: { knob: "lam", solver: ridge },
  lasso: { knob: "lam", solver: (problem) => elasticNet(problem, 1) },
  net: { knob: "lam", solver: (problem, _, rho) => elasticNet(problem, rho) },
  stopping: { knob: "t", solver: earlyStopping },
  noise: { knob: "s", solver: inputNoise },
  dropout: { knob: "q", solver: dropout },
};

/** @type {(state: State) => Point[]} */
export const pointsOf = (state) => state.points ?? drawSample(state);

/**
 * The result at each of `values` of the method's knob, or null where there is no fit.
 * @type {(state: State, values: number[]) => (Result | null)[]}
 */
export function resultsAt(state, values) {
  const points = pointsOf(state);
  if (points.length === 0) return values.map(() => null);
  const solve = METHODS[state.method].solver(reduce(points, state.degree), points, state.rho);
  return values.map((value) => {
    const theta = solve(value);
    if (!theta) return null;
    const test = testError(theta, TRUTHS[state.truth], state.sigma);
    return { theta, training: trainingError(theta, points), test };
  });
}

/** @type {(state: State) => Result | null} */
export const resultOf = (state) => resultsAt(state, [state[METHODS[state.method].knob]])[0];
