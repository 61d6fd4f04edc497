// The page's own links to states. Those of its first list are also a menu, for use in full screen.

import { all, one } from "#book/dom.js";
import { encode } from "#book/playground/state/link.js";

/** @import { Address } from "#book/playground/state/address.js" */
/** @import { State } from "#book/playground/state/fields.js" */

const LINKS = "a[href^='#v=']";

/**
 * Returns the function that names a state in the menu, if it is a scene.
 * @type {(root: HTMLElement, address: Address, announce: () => void) => (state: State) => void}
 */
export function bindScenes(root, address, announce) {
  // They lie below the playground, where their effect would be missed.
  for (const link of all(document, LINKS, HTMLAnchorElement))
    link.onclick = () =>
      setTimeout(() => {
        root.focus({ preventScroll: true });
        root.scrollIntoView({ behavior: "instant" });
        announce();
      });

  const menu = one(root, "[name=scene]", HTMLSelectElement);
  const scenes = all(
    one(document, `.bd-article ul:has(${LINKS})`, HTMLElement),
    LINKS,
    HTMLAnchorElement,
  );
  menu.append(...scenes.map((link) => new Option(link.text, link.hash)));
  menu.onchange = () => {
    address.visit(menu.value);
    announce();
  };

  return (state) => {
    const fragment = `#${encode(state)}`;
    const index = 1 + scenes.findIndex(({ hash }) => hash === fragment);
    if (menu.selectedIndex !== index) menu.selectedIndex = index;
  };
}
