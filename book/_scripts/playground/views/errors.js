// The two errors: as numbers, and as curves along the slider that tunes the method.

import { one, setText } from "#book/dom.js";
import { times } from "#book/playground/maths/matrix.js";
import { METHODS, resultsAt } from "#book/playground/maths/methods.js";
import { fixed, short } from "#book/playground/numerals.js";
import { rangeOf, STOPS } from "#book/playground/state/fields.js";
import { Plot } from "#book/playground/views/plot.js";
import { FIT } from "#book/playground/words.js";

/** @import { Result } from "#book/playground/maths/methods.js" */
/** @import { Point } from "#book/playground/maths/problem.js" */
/** @import { NumberName, State } from "#book/playground/state/fields.js" */

const TOP = 1;

/** @type {Partial<Record<NumberName, number[]>>} */
const TICKS = {
  degree: [1, 3, 6, 9, 12, 15],
  lam: [1e-8, 1e-6, 1e-4, 0.01, 1],
  t: [1, 100, 1e4, 1e6, 1e8, 1e10],
  s: [0.001, 0.01, 0.1, 1],
  q: [1e-6, 1e-4, 0.01, 0.9],
};

/** Every other stop of a long slider, and its last, falling. @param {NumberName} knob */
function pathValues(knob) {
  const stops = STOPS[knob].toReversed();
  if (knob === "degree") return stops;
  return times(Math.ceil((stops.length + 1) / 2), (i) => stops[Math.min(2 * i, stops.length - 1)]);
}

/**
 * Returns the function that shows a result, and gives its errors in a sentence.
 * @type {(root: HTMLElement) => (state: State, result: Result | null) => string}
 */
export function errorsPanel(root) {
  const layers = ["truth", "now", "training", "test", "mark training", "mark test"];
  const plot = new Plot(one(root, "#playground-errors", HTMLElement), layers);
  const training = one(root, "[data-shows=training]", HTMLElement);
  const test = one(root, "[data-shows=test]", HTMLElement);
  /** @type {{ of: string, results: (Result | null)[] }} */
  let path = { of: "", results: [] };

  return (state, result) => {
    const { knob } = METHODS[state.method];
    const values = pathValues(knob);
    const of = JSON.stringify({ ...state, [knob]: null });
    if (of !== path.of) path = { of, results: resultsAt(state, values) };

    const along = knob === "degree" ? Number : Math.log10;
    const [low, high] = rangeOf(knob).map(along);
    const now = along(state[knob]);
    plot.frame(
      {
        limits: [low, high],
        ticks: (TICKS[knob] ?? []).map((value) => [along(value), short(value)]),
        label: one(root, `.slider:has([name=${knob}]) .name`, HTMLElement).textContent ?? "",
      },
      { limits: [0, TOP], ticks: [0, 0.5, 1].map((value) => [value, short(value)]), label: "RMSE" },
    );
    for (const kind of /** @type {const} */ (["training", "test"])) {
      const curve = path.results.map(
        (at, i) => at && /** @type {Point} */ ([along(values[i]), at[kind]]),
      );
      // An error beyond the axis is an arrow at its top.
      const arrow = `M${plot.place([now, TOP])}m0 -5l6 10h-12z`;
      const mark = result && (result[kind] > TOP ? arrow : plot.dots([[now, result[kind]]], 0.33));
      plot.draw({ [kind]: plot.line(curve), [`mark ${kind}`]: mark ?? "" });
    }
    plot.draw({
      truth: plot.line([
        [low, state.sigma],
        [high, state.sigma],
      ]),
      now: plot.line([
        [now, 0],
        [now, TOP],
      ]),
    });
    plot.write([[[high - 0.03 * (high - low), state.sigma], "σ"]]);
    const [onTraining, onTest] = result
      ? [fixed(result.training, 3), fixed(result.test, 3)]
      : ["–", "–"];
    setText(training, onTraining);
    setText(test, onTest);
    return result ? FIT.errors(onTraining, onTest) : "";
  };
}
