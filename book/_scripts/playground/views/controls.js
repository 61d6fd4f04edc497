// The buttons and sliders. Each is named after the part of the state that it sets.

import { all, one, setText } from "#book/dom.js";
import { short } from "#book/playground/numerals.js";
import { nearestStop, STOPS } from "#book/playground/state/fields.js";

/** @import { Session } from "#book/playground/playground.js" */
/** @import { ChoiceName, NumberName, State } from "#book/playground/state/fields.js" */

const DRAWS_A_SAMPLE = ["truth", "n", "sigma"];

/**
 * Returns the function that shows a state on the controls.
 * @type {(root: HTMLElement, session: Session) => (state: State) => void}
 */
export function bindControls(root, session) {
  /** @type {(name: string, value: string | number) => void} */
  function set(name, value) {
    if (DRAWS_A_SAMPLE.includes(name)) session.discard({ [name]: value, points: null });
    else session.change({ [name]: value });
    session.announce();
  }

  const radios = all(root, "[type=radio]", HTMLInputElement);
  for (const radio of radios) radio.onchange = () => set(radio.name, radio.value);

  const sliders = all(root, ".slider", HTMLElement).map((label) => {
    const input = one(label, "input", HTMLInputElement);
    const name = /** @type {NumberName} */ (input.name);
    input.max = String(STOPS[name].length - 1);
    input.oninput = () => set(name, STOPS[name][input.valueAsNumber]);
    return { name, input, shown: one(label, ".value", HTMLElement) };
  });
  const conditional = all(root, "[data-for]", HTMLElement);

  return (state) => {
    if (root.dataset.method !== state.method) root.dataset.method = state.method;
    for (const radio of radios)
      radio.checked = state[/** @type {ChoiceName} */ (radio.name)] === radio.value;
    for (const { name, input, shown } of sliders) {
      const text = short(state[name]);
      if (shown.textContent === text) continue;
      input.valueAsNumber = nearestStop(name, state[name]);
      input.setAttribute("aria-valuetext", String(state[name]));
      setText(shown, text);
    }
    for (const element of conditional) {
      const wanted = element.dataset.for
        ?.split(" ")
        .some((word) => word === state.view || word === state.method);
      element.toggleAttribute("hidden", !wanted);
    }
  };
}
