// Makes the link to the other edition keep the reader's place, query and playground.
//
// The place travels in the address, and not in storage, so it also reaches a new tab or a page on
// disk. The page that receives it takes it out again.

import { one } from "#book/dom.js";
import { currentPlace, goTo } from "#book/reading/place.js";

const PLACE = "place";

/** @param {HTMLAnchorElement} link */
function aim(link) {
  const query = new URLSearchParams(location.search);
  const place = currentPlace();
  if (place) query.set(PLACE, [place.section, place.block, place.share.toFixed(3)].join("~"));
  link.search = String(query);
  // The playground keeps its state in the fragment.
  link.hash = location.hash.includes("=") ? location.hash : (place?.anchor ?? "");
}

async function arrive() {
  const address = new URL(location.href);
  const [section, block, share] = address.searchParams.get(PLACE)?.split("~") ?? [];
  if (section === undefined) return;
  address.searchParams.delete(PLACE);
  history.replaceState(history.state, "", address);

  const place = { section, block: Number(block), share: Number(share) };
  goTo(place);
  // By "ready", the fonts and the other scripts have moved things. The reader may have, too.
  let moved = false;
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => (moved = true), { once: true, passive: true });
  addEventListener("ready", () => moved || goTo(place));
  await document.fonts.ready;
}

export function start() {
  const link = one(document, ".edition-switch", HTMLAnchorElement);
  // Every way to follow a link, or to copy it, begins with one of these.
  for (const type of ["pointerdown", "click", "contextmenu"])
    link.addEventListener(type, () => aim(link));
  return arrive();
}
