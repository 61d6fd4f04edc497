// The buttons "Copy link" and "Full screen".

import { one, setText } from "#book/dom.js";
import { SHARING } from "#book/playground/words.js";

/** @import { Address } from "#book/playground/state/address.js" */

/** @type {(root: HTMLElement, address: Address) => void} */
export function bindToolbar(root, address) {
  const copied = one(root, ".copied", HTMLElement);
  one(root, "[name=copy]", HTMLElement).onclick = async () => {
    address.write();
    try {
      await navigator.clipboard.writeText(address.link());
      setText(copied, SHARING.copied);
    } catch {
      setText(copied, SHARING.notCopied);
    }
  };

  const enlarge = one(root, "[name=enlarge]", HTMLElement);
  enlarge.hidden = !document.fullscreenEnabled;
  const label = enlarge.textContent;
  root.onfullscreenchange = () =>
    setText(enlarge, document.fullscreenElement ? SHARING.leaveFullScreen : label);
  enlarge.onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
}
