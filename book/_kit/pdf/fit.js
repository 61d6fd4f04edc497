// Does the layout that takes measuring, and returns whatever is too wide for its column. Left
// alone, Chromium would shrink the whole book to make room for that.
() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  // One long column would squeeze the others to a word a line, and a short command reads best whole.
  for (const words of all(".book-table td, p code"))
    if (words.textContent.length < 20) words.style.whiteSpace = "nowrap";

  // Chromium leaves a widow rather than move a paragraph of three lines or a short listing whole.
  const KEPT_WHOLE = { P: 70, PRE: 170 }; // Pixels: three lines of prose, and twelve of code.
  const short = all("p, pre").filter((box) => box.offsetHeight < KEPT_WHOLE[box.tagName]);
  for (const box of short) box.style.breakInside = "avoid";

  const brief = (question) =>
    all(".option", question).every((option) => option.offsetWidth < 0.22 * question.offsetWidth);
  for (const question of all(".question").filter(brief)) question.classList.add("in-a-row");

  const SMALLEST = 0.72;
  const excess = (box) => box.scrollWidth / box.clientWidth;
  const boxes = ".book-table, .pst-scrollable-table-container, div.math > mjx-container";
  const wide = all(boxes).map((box) => [box, excess(box)]);
  for (const [box, ratio] of wide.filter(([, ratio]) => ratio > 1))
    for (const child of box.children) child.style.zoom = Math.max(SMALLEST, 0.98 / ratio);

  const OVERHANG = 2; // The pixels that text.css leaves spare, for a formula at the end of a line.
  return all(`${boxes}, pre, p, li, dd, h1, h2, h3, figure, article`)
    .filter((box) => box.scrollWidth > box.clientWidth + OVERHANG)
    .map((box) => {
      const words =
        box.textContent.trim() ||
        `the formula after ${box.parentElement.previousElementSibling?.textContent}`;
      return `${box.closest("article").id}: ${words.replace(/\s+/g, " ").slice(0, 100)}`;
    });
};
