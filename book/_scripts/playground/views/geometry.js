// The second view: the contours of one loss, against the disc and against the diamond.

import { one, setText } from "#book/dom.js";
import { sentences } from "#book/language.js";
import {
  CORNERS,
  catchment,
  heading,
  inDiamond,
  inDisc,
  scaled,
} from "#book/playground/maths/budgets.js";
import { times } from "#book/playground/maths/matrix.js";
import { fixed, short } from "#book/playground/numerals.js";
import { bowlHandles, EDGE, WAIST } from "#book/playground/views/bowl.js";
import { bindHandles } from "#book/playground/views/handles.js";
import { Plot } from "#book/playground/views/plot.js";
import { GEOMETRY } from "#book/playground/words.js";

/** @import { Solution } from "#book/playground/maths/budgets.js" */
/** @import { Point } from "#book/playground/maths/problem.js" */
/** @import { Session } from "#book/playground/playground.js" */
/** @import { State } from "#book/playground/state/fields.js" */
/** @import { Axis } from "#book/playground/views/plot.js" */

const LAYERS = [
  "wedges",
  "now",
  "contours",
  "region",
  "touching",
  "arm",
  "mark handles",
  "mark solution",
  "mark selected",
];
const CIRCLE = times(121, (i) => heading(3 * i));

const REGIONS = [
  { name: "disc", solve: inDisc, rim: CIRCLE, corners: [] },
  { name: "diamond", solve: inDiamond, rim: [...CORNERS, CORNERS[0]], corners: CORNERS },
];

/** @type {(label: string) => Axis} */
const axis = (label) => ({
  limits: [-EDGE, EDGE],
  ticks: times(7, (i) => [i - 3, short(i - 3)]),
  label,
});

/** @type {(from: Point, direction: Point, length: number) => Point} */
const along = ([x, y], [right, up], length) => [x + length * right, y + length * up];

/** The contour whose half-width is `waist`, on which the loss is waist²/2. @type {(state: State, waist: number) => Point[]} */
const contour = (state, waist) =>
  CIRCLE.map((unit) =>
    along(
      [state.w1, state.w2],
      scaled(state, unit, (h) => h ** -0.5),
      waist,
    ),
  );

/** @type {(state: State, corner: Point) => (Point | null)[]} */
function wedge(state, corner) {
  const tip = along([0, 0], corner, state.budget);
  const [first, second] = catchment(state, corner).map((ray) =>
    along([0, 0], ray, 1 / Math.hypot(...ray)),
  );
  // A wedge can be nearly a half-plane, which a triangle would not cover.
  const middle = along(first, second, 1);
  const far = along(tip, middle, 20 / Math.hypot(...middle));
  return [tip, along(tip, first, 20), far, along(tip, second, 20), null];
}

/** @type {(name: string, solution: Solution) => string} */
function verdict(name, { w, lam }) {
  if (lam === 0) return GEOMETRY.inside;
  if (name === "disc") return GEOMETRY.disc(short(lam, 3));
  return (w.includes(0) ? GEOMETRY.corner : GEOMETRY.edge)(short(lam, 3));
}

/** A bare 0 is kept for a weight that is exactly zero. @param {number} weight */
const printed = (weight) => (weight === 0 ? "0" : fixed(weight, 2));

/**
 * Returns the function that draws a state, and sums it up for a screen reader.
 * @type {(root: HTMLElement, session: Session) => (state: State) => string}
 */
export function geometryView(root, session) {
  const handles = bowlHandles(session);
  const panels = REGIONS.map((region) => {
    const plot = new Plot(one(root, `#playground-${region.name}`, HTMLElement), LAYERS);
    bindHandles(plot, handles);
    return { ...region, plot, caption: one(root, `.${region.name} figcaption`, HTMLElement) };
  });

  return (state) => {
    const positions = handles.positions();
    const chosen = positions[handles.selected()];
    const contours = [1, 2, 3, 4].flatMap((k) => [...contour(state, k * WAIST), null]);
    for (const { name, solve, rim, corners, plot, caption } of panels) {
      const solution = solve(state, state.budget);
      plot.frame(axis("w₁"), axis("w₂"), true);
      plot.draw({
        wedges: plot.line(corners.flatMap((corner) => wedge(state, corner))),
        now: plot.line([[-EDGE, 0], [EDGE, 0], null, [0, -EDGE], [0, EDGE]]),
        contours: plot.line(contours),
        region: plot.line(rim.map((unit) => along([0, 0], unit, state.budget))),
        touching: plot.line(contour(state, Math.sqrt(2 * solution.loss))),
        arm: plot.line(positions.slice(0, 2)),
        "mark handles": plot.dots(positions, 0.5),
        "mark solution": plot.dots([solution.w], 0.42),
        "mark selected": plot.dots(chosen ? [chosen] : [], 0.8),
      });
      plot.write(positions.map((point, i) => [point, GEOMETRY.handles[i]]));
      const [first, second] = solution.w.map(printed);
      setText(one(caption, "[data-shows=weights]", HTMLElement), GEOMETRY.weights(first, second));
      setText(one(caption, "[data-shows=verdict]", HTMLElement), verdict(name, solution));
    }
    const said = panels.map(({ caption }) => (caption.textContent ?? "").replace(/\s+/g, " "));
    return sentences(...said.map((text) => GEOMETRY.spoken(text.trim())));
  };
}
