// Starts the playground: one state, which the controls and the address change and the views draw.

import { one, setText } from "#book/dom.js";
import { Address } from "#book/playground/state/address.js";
import { DEFAULTS } from "#book/playground/state/fields.js";
import { bindControls } from "#book/playground/views/controls.js";
import { fitView } from "#book/playground/views/fit.js";
import { geometryView } from "#book/playground/views/geometry.js";
import { bindScenes } from "#book/playground/views/scenes.js";
import { bindToolbar } from "#book/playground/views/toolbar.js";
import { SHARING } from "#book/playground/words.js";

/** @import { State } from "#book/playground/state/fields.js" */

/**
 * What a view may do. `discard` is for a change that throws points away.
 * @typedef {object} Session
 * @property {() => State} state
 * @property {(changes: Partial<State>) => void} change
 * @property {(changes: Partial<State>) => void} discard
 * @property {(subject?: string) => void} announce Tells a screen reader what changed, and the result.
 */

const SPEECH_PAUSE_MS = 250;

export function start() {
  const root = one(document, ".playground", HTMLElement);
  const alert = one(root, "[role=alert]", HTMLElement);
  const copied = one(root, ".copied", HTMLElement);
  const speech = one(root, ".speech", HTMLElement);
  let state = DEFAULTS;
  let summary = "";
  let speechTimer = 0;

  /** @type {Session} */
  const session = {
    state: () => state,
    change(changes) {
      show({ ...state, ...changes });
      address.writeSoon();
    },
    discard(changes) {
      const clearing = changes.points?.length === 0;
      if (state.points?.length || clearing) address.keep();
      session.change(changes);
    },
    announce(subject = "") {
      clearTimeout(speechTimer);
      speechTimer = setTimeout(() => {
        setText(speech, `${subject} ${summary}`.trim());
      }, SPEECH_PAUSE_MS);
    },
  };
  const showControls = bindControls(root, session);
  const views = { fit: fitView(root, session), geometry: geometryView(root, session) };

  function draw() {
    showControls(state);
    showScene(state);
    summary = (state.view === "fit" ? views.fit : views.geometry)(state);
  }

  /** @param {State} next */
  function show(next) {
    state = next;
    for (const message of [alert, copied]) setText(message, "");
    draw();
  }

  const address = new Address(session.state, show, (reason) => {
    setText(alert, SHARING.refused(reason));
    alert.scrollIntoView({ block: "nearest", behavior: "instant" });
  });
  bindToolbar(root, address);
  const showScene = bindScenes(root, address, session.announce);

  one(document, "#playground-absent", HTMLElement).remove();
  root.hidden = false;
  draw();
  address.follow();
  root.addEventListener("plotresize", draw);
}
