// Makes a figure follow its sliders and buttons, with no kernel.

import { all, one } from "#book/dom.js";
import { frameSwapper } from "#book/figures/frames.js";
import { attachPlayer } from "#book/figures/player.js";
import { listed } from "#book/language.js";

/** @param {HTMLElement} figure */
export function makeLive(figure) {
  const controls = one(figure, ".controls", HTMLElement);
  /** @type {(() => void) | undefined} */
  let update;
  // The stored pictures can run to megabytes, so they are parsed only when a control first moves.
  const redraw = () => {
    update ??= updater(figure);
    update();
  };
  controls.addEventListener("input", redraw);
  for (const button of all(controls, ".play", HTMLButtonElement))
    attachPlayer(button, one(controls, "input[type=range]", HTMLInputElement), redraw);
  controls.hidden = false;
}

/** @param {HTMLElement} figure */
function updater(figure) {
  /** @type {{ texts: string[][], frames: number[][][], fragments: string[] }} */
  const { texts, frames, fragments } = JSON.parse(one(figure, "script", HTMLScriptElement).text);
  const rows = all(figure, ".slider, .choice", HTMLElement);
  /** @type {(row: HTMLElement, selector: string) => HTMLInputElement} */
  const input = (row, selector) => one(row, `[type=range], ${selector}`, HTMLInputElement);
  /** @param {number[]} position */
  const frameAt = (position) =>
    frames[position.reduce((frame, index, i) => frame * texts[i].length + index, 0)];
  const start = rows.map((row) => Number(input(row, "[checked]").defaultValue));
  const show = frameSwapper(all(figure, "g.frame", SVGGElement), frameAt(start), fragments);

  return () => {
    const position = rows.map((row) => Number(input(row, ":checked").value));
    show(frameAt(position));
    const settings = rows.map((row, i) => {
      const text = texts[i][position[i]];
      row.querySelector("[type=range]")?.setAttribute("aria-valuetext", text);
      row.querySelector("output")?.replaceChildren(text);
      return `${one(row, "span", HTMLElement).textContent} = ${text}`;
    });
    figure.querySelector(".position span")?.replaceChildren(listed(settings));
  };
}
