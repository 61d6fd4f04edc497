// What a page says around its content: on the theme, the forms, the figures' tools, the playground.

const CONTENT = [
  "script, style, body [lang=en], .toc-entry",
  ".question-text, .option label, .explanation > p, textarea, .starter, .lines",
  ".book-figure :is(.panels, figcaption p > :not(a:first-child), .slider > :not(button), .choice)",
].join();
const FITTINGS = [
  ".question, .code-box, .playground, .book-search, .edition-notice, .headerlink, .copybtn",
  ".figure-tools, .controls, .position, dialog, .hide > summary, .solution > summary",
].join();
const SPOKEN = ["title", "aria-label", "placeholder", "alt", "data-bs-title", "data-tooltip"];

/** Each text and label, shown or hidden. */
window.furniture = (page = document) =>
  [...page.querySelectorAll("title, body *")]
    .filter((part) => !part.closest("article") || part.closest(FITTINGS))
    .filter((part) => !part.closest(CONTENT))
    .flatMap((part) => [
      ...SPOKEN.map((name) => part.getAttribute(name) ?? ""),
      ...[...part.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ])
    .map((text) => text.trim())
    .filter(Boolean);

/** A page of the site, without running or drawing it. */
window.parsed = async (address) => {
  const markup = await (await fetch(address)).text();
  const bare = markup.replace(/<(svg|mjx-container)\b.*?<\/\1>/gs, "");
  return new DOMParser().parseFromString(bare, "text/html");
};
