// How to lay out a figure's panels when it is enlarged.

/** @typedef {{ width: number, height: number }} Size */

// Where the whole figure would fit only at about its size on the page, as on a phone, it is
// made larger than the screen and scrolls.
const LEAST_GAIN = 1.15;
const SCROLLING_GAIN = 1.6;

/**
 * The number of panels to a row, and the width of each.
 * @param {number} count
 * @param {Size} panel The size of one panel on the page.
 * @param {Size} room
 */
export function fit(count, panel, room) {
  const layouts = Array.from({ length: count }, (_, i) => {
    const columns = i + 1;
    const across = room.width / (columns * panel.width);
    const down = room.height / (Math.ceil(count / columns) * panel.height);
    return { columns, width: Math.min(across, down) * panel.width };
  });
  const best = layouts.reduce((a, b) => (b.width > a.width ? b : a));
  if (best.width >= LEAST_GAIN * panel.width) return best;
  const width = SCROLLING_GAIN * panel.width;
  const columns = Math.min(count, Math.floor(room.width / width));
  return { columns: Math.max(columns, 1), width };
}
