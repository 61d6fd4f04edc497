// The three handles of the second view: the loss's centre, its shape, and the budget.

import { heading } from "#book/playground/maths/budgets.js";
import { clamp } from "#book/playground/maths/matrix.js";
import { rounded } from "#book/playground/maths/samples.js";
import { nearestStop, rangeOf, STOPS } from "#book/playground/state/fields.js";
import { GEOMETRY } from "#book/playground/words.js";

/** @import { Point } from "#book/playground/maths/problem.js" */
/** @import { Session } from "#book/playground/playground.js" */
/** @import { NumberName, State } from "#book/playground/state/fields.js" */
/** @import { Handles } from "#book/playground/views/handles.js" */

/** Both axes run from −EDGE to EDGE. */
export const EDGE = 3.2;

/** The half-width of the contour on whose tip the shape's handle sits. */
export const WAIST = 0.6;

const STEP = 0.05;

/** @type {(name: NumberName, value: number) => number} */
const snapped = (name, value) => STOPS[name][nearestStop(name, value)];

/** @type {(x: number, y: number) => Partial<State>} */
const centre = (x, y) => ({
  w1: rounded(clamp(x, ...rangeOf("w1")), 2),
  w2: rounded(clamp(y, ...rangeOf("w2")), 2),
});

/** @type {(degrees: number, stretch: number) => Partial<State>} */
const shape = (degrees, stretch) => ({
  tilt: (Math.round(degrees) + 360) % 360,
  stretch: snapped("stretch", stretch),
});

/**
 * @type {{
 *   at: (state: State) => Point,
 *   moved: (state: State, to: Point) => Partial<State>,
 *   nudged: (state: State, right: number, up: number) => Partial<State>,
 *   told: (state: State) => string,
 * }[]}
 */
const HANDLES = [
  {
    at: ({ w1, w2 }) => [w1, w2],
    moved: (_, [x, y]) => centre(x, y),
    nudged: ({ w1, w2 }, right, up) => centre(w1 + STEP * right, w2 + STEP * up),
    told: ({ w1, w2 }) => GEOMETRY.centre(w1, w2),
  },
  {
    at({ w1, w2, tilt, stretch }) {
      const [x, y] = heading(tilt);
      // Where the tip is out of the picture, the handle waits at the edge.
      const room = [
        (EDGE - w1 * Math.sign(x)) / Math.abs(x),
        (EDGE - w2 * Math.sign(y)) / Math.abs(y),
      ];
      const reach = Math.min(WAIST * stretch, ...room);
      return [w1 + reach * x, w2 + reach * y];
    },
    moved: ({ w1, w2 }, [x, y]) =>
      shape((Math.atan2(y - w2, x - w1) * 180) / Math.PI, Math.hypot(x - w1, y - w2) / WAIST),
    nudged: ({ tilt, stretch }, right, up) => shape(tilt - 3 * right, stretch + STEP * up),
    told: ({ tilt, stretch }) => GEOMETRY.shape(tilt, stretch),
  },
  {
    at: ({ budget }) => [-budget, 0],
    moved: (_, [x]) => ({ budget: snapped("budget", -x) }),
    nudged: ({ budget }, right, up) => ({
      budget: snapped("budget", budget + STEP * (up - right)),
    }),
    told: ({ budget }) => GEOMETRY.budget(budget),
  },
];

/** @type {(session: Session) => Handles} */
export function bowlHandles(session) {
  let index = -1;

  /** @param {Partial<State>} changes */
  function change(changes) {
    session.change(changes);
    session.announce(HANDLES[index].told(session.state()));
  }

  return {
    positions: () => HANDLES.map(({ at }) => at(session.state())),
    selected: () => index,
    select(chosen) {
      index = chosen;
      change({});
    },
    move: (to) => change(HANDLES[index].moved(session.state(), to)),
    nudge: (right, up) => change(HANDLES[index].nudged(session.state(), right, up)),
  };
}
