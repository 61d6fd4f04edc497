// Starts reveal.js, which a deck loads before this.

import { all } from "#book/dom.js";

export async function start() {
  const { Reveal } = /** @type {{ Reveal: import("reveal.js").RevealApi }} */ (
    /** @type {unknown} */ (window)
  );
  for (const controls of all(document, ".sheet :is(.controls, .options)", HTMLElement)) {
    controls.dataset.preventSwipe = "";
    controls.addEventListener("pointerup", releaseKeys);
  }
  Reveal.on("fragmentshown", forgetChoices);
  Reveal.on("slidechanged", forgetChoices);
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 10,
    center: false,
    controls: true,
    hash: true,
    hashOneBasedIndex: true,
    scrollActivationWidth: 0,
    transition: "none",
    pdfSeparateFragments: false,
  });
}

// A slider that kept the focus would take the arrow keys, and a presenter's clicker, for itself.
function releaseKeys() {
  setTimeout(() => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

function forgetChoices() {
  for (const option of all(document, ".poll :checked", HTMLInputElement)) option.checked = false;
}
