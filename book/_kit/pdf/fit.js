// Does the layout that takes measuring, and returns whatever is too wide for its column. Left
// alone, Chromium would shrink the whole book to make room for that.
() => {
  // Chromium leaves a widow rather than move a paragraph of three lines or a short listing whole.
  const FOUR_LINES = 70;
  const short = [...document.querySelectorAll("p, pre")].filter((box) => box.offsetHeight < FOUR_LINES);
  for (const box of short) box.style.breakInside = "avoid";

  // One long column would squeeze the others to a word a line.
  for (const cell of document.querySelectorAll(".book-table td"))
    if (cell.textContent.length < 20) cell.style.whiteSpace = "nowrap";

  const SMALLEST = 0.72;
  const excess = (box) => box.scrollWidth / box.clientWidth;
  const boxes = ".book-table, .pst-scrollable-table-container, div.math > mjx-container";
  const wide = [...document.querySelectorAll(boxes)].map((box) => [box, excess(box)]);
  for (const [box, ratio] of wide.filter(([, ratio]) => ratio > 1))
    for (const child of box.children) child.style.zoom = Math.max(SMALLEST, 0.98 / ratio);

  const OVERHANG = 2; // The pixels that text.css leaves spare, for a formula at the end of a line.
  const blocks = document.querySelectorAll(`${boxes}, pre, p, li, dd, h1, h2, h3, figure, article`);
  return [...blocks]
    .filter((box) => box.scrollWidth > box.clientWidth + OVERHANG)
    .map((box) => {
      const words = box.textContent.trim() || `the formula after ${box.parentElement.previousElementSibling?.textContent}`;
      return `${box.closest("article").id}: ${words.replace(/\s+/g, " ").slice(0, 100)}`;
    });
};
