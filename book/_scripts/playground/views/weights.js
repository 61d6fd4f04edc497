// The weights: as bars on a compressed scale, and as a list of numbers.

import { one, setText } from "#book/dom.js";
import { clamp } from "#book/playground/maths/matrix.js";
import { raised, short } from "#book/playground/numerals.js";
import { STOPS } from "#book/playground/state/fields.js";
import { Plot } from "#book/playground/views/plot.js";
import { FIT } from "#book/playground/words.js";

/** @import { Result } from "#book/playground/maths/methods.js" */
/** @import { Point } from "#book/playground/maths/problem.js" */

/** Proportional near zero and logarithmic beyond. @param {number} weight */
const compressed = (weight) => Math.asinh(5 * weight);
const TOP = compressed(1e4);

/** A bar, which ends in a point if it leaves the axis. @type {(weight: number, power: number) => (Point | null)[]} */
function bar(weight, power) {
  const tip = clamp(compressed(weight), -TOP, TOP);
  const shoulder = Math.abs(tip) === TOP ? 0.85 * tip : tip;
  const [left, right] = [power - 0.36, power + 0.36];
  return [[left, 0], [left, shoulder], [power, tip], [right, shoulder], [right, 0], null];
}

/** @type {(root: HTMLElement) => (result: Result | null) => void} */
export function weightsPanel(root) {
  const plot = new Plot(one(root, "#playground-weights", HTMLElement), [
    "now",
    "bars",
    "mark zeros",
  ]);
  const count = one(root, "[data-shows=count]", HTMLElement);
  const formula = one(root, "[data-shows=formula]", HTMLElement);

  return (result) => {
    const theta = result?.theta ?? [];
    const w = theta.slice(1);
    const end = STOPS.degree.length + 0.6;
    plot.frame(
      {
        limits: [0.4, end],
        ticks: STOPS.degree.filter((power) => power % 2).map((power) => [power, short(power)]),
        label: FIT.power,
      },
      {
        limits: [-TOP, TOP],
        ticks: [-1000, -10, 0, 10, 1000].map((value) => [compressed(value), short(value)]),
        label: "",
        grid: true,
      },
    );
    /** @type {Point[]} */
    const zeros = w.flatMap((weight, j) => (weight === 0 ? [[j + 1, 0]] : []));
    plot.draw({
      now: plot.line([
        [0, 0],
        [end, 0],
      ]),
      bars: plot.line(w.flatMap((weight, j) => bar(weight, j + 1))),
      "mark zeros": plot.dots(zeros, 0.24),
    });
    setText(count, result ? FIT.nonZero(w.length - zeros.length, w.length) : "");
    const terms = theta.flatMap((weight, j) => {
      if (j === 0) return [`ŷ = ${short(weight)}`];
      const parts = [weight < 0 ? "−" : "+", short(Math.abs(weight)), `x${j > 1 ? raised(j) : ""}`];
      return weight === 0 ? [] : [parts.join("\u00a0")];
    });
    setText(formula, terms.join(" "));
  };
}
