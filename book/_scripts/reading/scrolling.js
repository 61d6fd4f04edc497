// A box that scrolls sideways is a stop for the keyboard, and one that does not is none.

// The same boxes as in scrolling.css.
const BOXES =
  "pre, div.math > mjx-container, .pst-scrollable-table-container, .book-table, .output.text_html";

/** @param {ResizeObserverEntry[]} entries */
function markStops(entries) {
  // Measuring a box that is folded away would lay it out. It is reported again when it shows.
  const shown = entries.filter((entry) => entry.contentRect.width).map((entry) => entry.target);
  const scrolling = new Set(shown.filter((box) => box.scrollWidth > box.clientWidth));
  for (const box of shown) {
    if (scrolling.has(box)) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  }
}

const sizes = new ResizeObserver(markStops);

/** @param {Element} part */
function watch(part) {
  if (part.matches(BOXES)) sizes.observe(part);
  for (const box of part.querySelectorAll(BOXES)) sizes.observe(box);
}

/** @param {MutationRecord[]} changes */
function watchAdded(changes) {
  for (const node of changes.flatMap((change) => [...change.addedNodes]))
    if (node instanceof HTMLElement) watch(node);
}

export async function start() {
  if (document.readyState !== "complete")
    await new Promise((done) => addEventListener("load", done));
  await document.fonts.ready;
  for (const article of document.querySelectorAll(".bd-article")) {
    watch(article);
    new MutationObserver(watchAdded).observe(article, { childList: true, subtree: true });
  }
}
