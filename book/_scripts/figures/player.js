// The Play button. "Play" always starts at the start; after a pause the button says "Resume",
// until the reader moves the slider.

import { WORDS } from "#book/figures/words.js";

const PLAY_MS = 6000;
const LONGEST_STEP_MS = 600;

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLInputElement} slider
 * @param {() => void} redraw
 */
export function attachPlayer(button, slider, redraw) {
  const last = Number(slider.max);
  /** @type {"play" | "pause" | "resume"} */
  let offered = "play";
  let timer = 0;

  /** @param {typeof offered} action */
  function offer(action) {
    offered = action;
    button.textContent = WORDS[action];
    clearInterval(timer);
    if (action !== "pause") return;
    const step = Math.min(LONGEST_STEP_MS, PLAY_MS / (last + 1));
    timer = setInterval(() => moveTo(slider.valueAsNumber + 1), step);
  }

  /** @param {number} index */
  function moveTo(index) {
    slider.valueAsNumber = index;
    redraw();
    if (index === last) offer("play");
  }

  button.addEventListener("click", () => {
    if (offered === "play") moveTo(0);
    offer(offered === "pause" ? "resume" : "pause");
  });
  slider.addEventListener("input", () => offer("play"));
}
