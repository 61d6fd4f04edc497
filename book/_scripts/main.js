// Starts the modules that this page has a use for.

/** @type {Record<string, () => Promise<{ start: () => void | Promise<void> }>>} */
const MODULES = {
  // A selector, and the module whose start() runs where it matches.
  "form.question": () => import("#book/course/questions.js"),
  ".code-box": () => import("#book/course/code-boxes.js"),
  ".course-progress": () => import("#book/course/progress.js"),
  "figure.book-figure": () => import("#book/figures/start.js"),
  body: () => import("#book/reading/printing.js"),
  ".bd-article": () => import("#book/reading/scrolling.js"),
  ".playground": () => import("#book/playground/playground.js"),
  ".edition-switch": () => import("#book/reading/switch.js"),
  ".book-search": () => import("#book/search/page.js"),
  ".reveal": () => import("#book/slides/deck.js"),
};

await Promise.allSettled(
  Object.entries(MODULES)
    .filter(([selector]) => document.querySelector(selector))
    .map(([, load]) =>
      load()
        .then((module) => module.start())
        .catch(reportError),
    ),
);
dispatchEvent(new Event("ready"));
document.documentElement.dataset.ready = "";

export {};
