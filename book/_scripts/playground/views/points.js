// Adding, selecting, moving and removing the training points.

import { clamp } from "#book/playground/maths/matrix.js";
import { pointsOf, resultOf } from "#book/playground/maths/methods.js";
import { predict } from "#book/playground/maths/problem.js";
import { onGrid } from "#book/playground/maths/samples.js";
import { MOST_POINTS } from "#book/playground/state/fields.js";
import { FIT } from "#book/playground/words.js";

/** @import { Point } from "#book/playground/maths/problem.js" */
/** @import { Session } from "#book/playground/playground.js" */
/** @import { Handles } from "#book/playground/views/handles.js" */

const STEP = { x: 0.01, y: 0.05 };

/**
 * @param {Session} session
 * @param {(message: string) => void} warn
 * @returns {Required<Handles>}
 */
export function pointHandles(session, warn) {
  let index = -1;
  const positions = () => pointsOf(session.state());
  const selected = () => (index < positions().length ? index : -1);

  /** @param {Point[] | null} points */
  function change(points, news = "") {
    session.change({ points });
    const now = positions();
    session.announce(`${news} ${now[index] ? FIT.point(index, now.length, now[index]) : ""}`);
  }

  /** On the fit, in the middle of the widest gap between points. @returns {Point} */
  function freePlace() {
    const xs = [-1, ...positions().map(([x]) => x), 1].sort((a, b) => a - b);
    const gaps = xs.slice(1).map((x, i) => x - xs[i]);
    const widest = gaps.indexOf(Math.max(...gaps));
    const x = xs[widest] + gaps[widest] / 2;
    return [x, clamp(predict(resultOf(session.state())?.theta ?? [0], x), -2, 2)];
  }

  /** @param {Point} to */
  function move(to) {
    if (selected() >= 0) change(positions().with(index, onGrid(to)));
  }

  return {
    positions,
    selected,
    move,
    select(chosen) {
      index = chosen;
      change(session.state().points);
    },
    nudge(right, up) {
      const [x, y] = positions()[index];
      move([x + right * STEP.x, y + up * STEP.y]);
    },
    add(at = freePlace()) {
      const points = positions();
      if (points.length === MOST_POINTS) {
        warn(FIT.full(MOST_POINTS));
        return false;
      }
      // Among its neighbours, so that the keyboard goes through the points from left to right.
      index = points.findLastIndex(([x]) => x <= at[0]) + 1;
      change(points.toSpliced(index, 0, onGrid(at)));
      return true;
    },
    remove() {
      if (selected() < 0) return;
      const points = positions().toSpliced(index, 1);
      index = Math.min(index, points.length - 1);
      change(points, FIT.removed(points.length));
    },
  };
}
