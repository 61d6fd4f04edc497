// Shrinks each table and equation that is wider than its column, and returns what still does not
// fit. Left alone, Chromium would shrink the whole book to make room for it.
() => {
  const SMALLEST = 0.72;
  const excess = (box) => box.scrollWidth / box.clientWidth;
  const boxes = ".book-table, .pst-scrollable-table-container, div.math > mjx-container";
  const wide = [...document.querySelectorAll(boxes)].map((box) => [box, excess(box)]);
  for (const [box, ratio] of wide.filter(([, ratio]) => ratio > 1))
    for (const child of box.children) child.style.zoom = Math.max(SMALLEST, 0.98 / ratio);

  const blocks = document.querySelectorAll(`${boxes}, pre, p, li, dd, h1, h2, h3, figure, article`);
  return [...blocks]
    .filter((box) => box.scrollWidth > box.clientWidth + 2)
    .map((box) => {
      const words = box.textContent.trim() || `the formula after ${box.parentElement.previousElementSibling?.textContent}`;
      return `${box.closest("article").id}: ${words.replace(/\s+/g, " ").slice(0, 100)}`;
    });
};
