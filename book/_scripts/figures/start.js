// Gives each figure its buttons, and wakes the controls of a live one.

import { all, make, one } from "#book/dom.js";
import { enlarge } from "#book/figures/dialog.js";
import { makeLive } from "#book/figures/live.js";
import { savePng, saveSvg } from "#book/figures/save.js";
import { WORDS } from "#book/figures/words.js";

export function start() {
  for (const figure of all(document, "figure.book-figure", HTMLElement)) {
    if (figure.matches(".live")) makeLive(figure);
    addTools(figure);
  }
}

/** @param {HTMLElement} figure */
function addTools(figure) {
  const label = figure.querySelector("figcaption a")?.textContent?.replace(/\.$/, "");
  const name = label ?? WORDS.figure;
  /** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
  const button = (text, onclick) => make("button", { type: "button", onclick }, text);
  const saveButtons = () => [
    button(WORDS.saveSvg, () => saveSvg(figure)),
    button(WORDS.savePng, () => savePng(figure)),
  ];
  const tools = make(
    "div",
    { className: "figure-tools", role: "group", ariaLabel: name },
    button(WORDS.enlarge, () => enlarge(figure, name, saveButtons())),
    ...saveButtons(),
  );
  one(figure, ".panels", HTMLElement).before(tools);
}
