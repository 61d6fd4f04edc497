// The first view: the points and the fit, with the errors and the weights beside them.

import { one, setText } from "#book/dom.js";
import { times } from "#book/playground/maths/matrix.js";
import { pointsOf, resultOf } from "#book/playground/maths/methods.js";
import { predict } from "#book/playground/maths/problem.js";
import { TRUTHS, Y_LIMIT } from "#book/playground/maths/samples.js";
import { short } from "#book/playground/numerals.js";
import { rangeOf } from "#book/playground/state/fields.js";
import { errorsPanel } from "#book/playground/views/errors.js";
import { bindHandles } from "#book/playground/views/handles.js";
import { Plot } from "#book/playground/views/plot.js";
import { pointHandles } from "#book/playground/views/points.js";
import { weightsPanel } from "#book/playground/views/weights.js";
import { FIT } from "#book/playground/words.js";

/** @import { Result } from "#book/playground/maths/methods.js" */
/** @import { Point } from "#book/playground/maths/problem.js" */
/** @import { Session } from "#book/playground/playground.js" */
/** @import { State } from "#book/playground/state/fields.js" */

/** Closer together near the ends, where a polynomial turns fastest. */
const GRID = times(241, (i) => -Math.cos((Math.PI * i) / 240));

/** @type {(f: (x: number) => number) => Point[]} */
const graph = (f) => GRID.map((x) => [x, f(x)]);

/** What the reader must know about this fit, if anything. @type {(state: State, points: Point[], result: Result | null) => string} */
function remark(state, points, result) {
  const values = new Set(points.map(([x]) => x)).size;
  if (values === 0) return FIT.empty;
  if (!result) return FIT.roundOff;
  if (values === 1) return FIT.oneX;
  if (state.method === "none" && values <= state.degree)
    return FIT.manyFits(state.degree + 1, values);
  return state.points ? FIT.ownPoints : "";
}

/**
 * Returns the function that draws a state, and sums it up for a screen reader.
 * @type {(root: HTMLElement, session: Session) => (state: State) => string}
 */
export function fitView(root, session) {
  const layers = ["band", "truth", "residuals", "curve", "mark points", "mark selected"];
  const plot = new Plot(one(root, "#playground-fit", HTMLElement), layers);
  const note = one(root, ".fit-view .note", HTMLElement);
  const [showErrors, showWeights] = [errorsPanel(root), weightsPanel(root)];
  const handles = pointHandles(session, (message) => {
    setText(note, message);
    session.announce(message);
  });
  bindHandles(plot, handles);

  /** @type {(name: string, action: () => unknown) => HTMLElement} */
  const button = (name, action) =>
    Object.assign(one(root, `[name=${name}]`, HTMLElement), { onclick: action });
  /** @param {Partial<State>} changes */
  function replacePoints(changes) {
    session.discard(changes);
    session.announce();
  }
  button("add", () => handles.add());
  const remove = button("remove", handles.remove);
  button("clear", () => replacePoints({ points: [] }));
  button("resample", () =>
    replacePoints({
      points: null,
      sample: (session.state().sample + 1) % (rangeOf("sample")[1] + 1),
    }),
  );

  let truthDrawn = "";
  /** @param {State} state */
  function drawTruth({ truth, sigma }) {
    const wanted = `${truth} ${sigma} ${plot.size}`;
    if (wanted === truthDrawn) return;
    truthDrawn = wanted;
    const shifted = (/** @type {number} */ z) => graph((x) => TRUTHS[truth](x) + z * sigma);
    plot.draw({
      band: plot.line([...shifted(1.96), ...shifted(-1.96).reverse()]),
      truth: plot.line(shifted(0)),
    });
  }

  return (state) => {
    const [points, result] = [pointsOf(state), resultOf(state)];
    const fitted = (/** @type {number} */ x) => predict(result?.theta ?? [], x);
    const chosen = points[handles.selected()];
    plot.frame(
      { limits: [-1.04, 1.04], ticks: [-1, -0.5, 0, 0.5, 1].map((x) => [x, short(x)]), label: "x" },
      {
        limits: [-Y_LIMIT, Y_LIMIT],
        ticks: [-2, -1, 0, 1, 2].map((y) => [y, short(y)]),
        label: "y",
      },
    );
    drawTruth(state);
    plot.draw({
      residuals: result
        ? plot.line(points.flatMap(([x, y]) => [[x, y], [x, fitted(x)], null]))
        : "",
      curve: result ? plot.line(graph(fitted)) : "",
      "mark points": plot.dots(points, 0.4),
      "mark selected": plot.dots(chosen ? [chosen] : [], 0.75),
    });
    remove.setAttribute("aria-disabled", String(!chosen));
    const message = remark(state, points, result);
    setText(note, message || FIT.hint);
    const errors = showErrors(state, result);
    showWeights(result);
    // The remark on the reader's own points would be read out after every move.
    return `${errors} ${message === FIT.ownPoints ? "" : message}`;
  };
}
