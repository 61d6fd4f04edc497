// Points of a plot that the mouse, a finger or the keyboard can select and move.

/** @import { Point } from "#book/playground/maths/problem.js" */
/** @import { Plot } from "#book/playground/views/plot.js" */

/**
 * @typedef {object} Handles
 * @property {() => Point[]} positions
 * @property {() => number} selected An index, or −1.
 * @property {(index: number) => void} select
 * @property {(to: Point) => void} move Moves the selected one, as `nudge` and `remove` act on it.
 * @property {(right: number, up: number) => void} nudge By so many steps.
 * @property {(at?: Point) => boolean} [add] Selects the new one, and says whether there was room.
 * @property {() => void} [remove]
 */

const REACH_PX = { mouse: 13, finger: 24 };

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {Record<string, number>} */
const TURNS = { n: 1, pagedown: 1, p: -1, pageup: -1 };

/** @type {(plot: Plot, handles: Handles) => void} */
export function bindHandles(plot, handles) {
  bindPointer(plot, handles);
  bindKeys(plot.box, handles);
}

/** @type {(plot: Plot, handles: Handles) => void} */
function bindPointer(plot, handles) {
  const { box } = plot;
  /** @type {{ pointer: number, offset: Point, from: Point | null } | null} */
  let drag = null;
  let tapAdds = false;
  // What the last two presses landed on. A double click removes only a point that both found.
  let pressed = [-1, -1];

  /** @type {(event: MouseEvent) => Point} */
  function pixelsOf({ clientX, clientY }) {
    const { left, top } = box.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @type {(event: PointerEvent) => number} */
  function nearest(event) {
    const [x, y] = pixelsOf(event);
    const gaps = handles.positions().map((point) => {
      const [across, down] = plot.toPixels(point);
      return Math.hypot(across - x, down - y);
    });
    const least = Math.min(...gaps);
    return least <= REACH_PX[event.pointerType === "mouse" ? "mouse" : "finger"]
      ? gaps.indexOf(least)
      : -1;
  }

  /** @type {(event: MouseEvent) => boolean} */
  function addAt(event) {
    const point = plot.fromPixels(pixelsOf(event));
    return plot.holds(point) && Boolean(handles.add?.(point));
  }

  box.onpointerdown = (event) => {
    if (event.button !== 0 || drag) return;
    const [index, at] = [nearest(event), pixelsOf(event)];
    pressed = [pressed[1], index];
    // A finger on empty space may be starting to scroll, so it adds only once it has tapped.
    tapAdds = index < 0 && event.pointerType !== "mouse";
    if (index >= 0) handles.select(index);
    else if (tapAdds || !addAt(event)) return;
    const [x, y] = plot.toPixels(handles.positions()[handles.selected()]);
    drag = { pointer: event.pointerId, offset: [x - at[0], y - at[1]], from: at };
    box.setPointerCapture(event.pointerId);
  };

  box.onpointermove = (event) => {
    if (!drag) box.classList.toggle("over-handle", nearest(event) >= 0);
    if (drag?.pointer !== event.pointerId) return;
    const [x, y] = pixelsOf(event);
    // The tremor of a click selects a point without moving it.
    if (drag.from && Math.hypot(x - drag.from[0], y - drag.from[1]) < 3) return;
    drag.from = null;
    handles.move(plot.fromPixels([x + drag.offset[0], y + drag.offset[1]]));
  };

  box.onpointerup = box.onpointercancel = (event) => {
    if (drag?.pointer === event.pointerId) drag = null;
  };

  // Only a touch that holds a point is kept from scrolling the page.
  box.addEventListener("touchstart", (event) => drag && event.preventDefault(), { passive: false });

  box.onclick = (event) => {
    if (tapAdds) addAt(event);
    tapAdds = false;
  };

  box.ondblclick = () => {
    if (pressed[0] >= 0 && pressed[0] === pressed[1]) handles.remove?.();
  };
}

/** @type {(box: HTMLElement, handles: Handles) => void} */
function bindKeys(box, handles) {
  /** @param {number} step */
  function turn(step) {
    const count = handles.positions().length;
    if (count)
      handles.select((Math.max(handles.selected(), -Math.max(step, 0)) + step + count) % count);
  }

  box.onfocus = () => {
    if (box.matches(":focus-visible")) turn(0);
  };

  box.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, steps] = [event.key.toLowerCase(), event.shiftKey ? 5 : 1];
    const arrow = ARROWS[event.key];
    if (arrow && handles.selected() < 0) turn(0);
    else if (arrow) handles.nudge(steps * arrow[0], steps * arrow[1]);
    else if (key in TURNS) turn(TURNS[key]);
    else if (handles.add && (key === "enter" || key === "a")) handles.add();
    else if (handles.remove && (key === "delete" || key === "backspace")) handles.remove();
    else return;
    event.preventDefault();
    // The theme turns the page on the left and right arrows.
    event.stopPropagation();
  };
}
