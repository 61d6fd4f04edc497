// Shows a figure across the whole screen. Its parts are moved, not copied, so they keep working.

import { all, make, one } from "#book/dom.js";
import { fit } from "#book/figures/fit.js";
import { WORDS } from "#book/figures/words.js";

/**
 * @param {HTMLElement} figure
 * @param {string} name
 * @param {HTMLButtonElement[]} buttons Shown beside Close.
 */
export function enlarge(figure, name, buttons) {
  const panels = one(figure, ".panels", HTMLElement);
  const onPage = one(panels, "svg", SVGSVGElement).getBoundingClientRect();
  const caption = all(figure, "figcaption", HTMLElement);
  const controls = all(figure, ".controls", HTMLElement);
  const homes = [panels, ...caption, ...controls].map((part) => {
    const mark = new Comment();
    part.before(mark);
    return { part, mark };
  });
  // The page behind must not shift.
  figure.style.height = `${figure.getBoundingClientRect().height}px`;

  const close = make("button", { type: "button", autofocus: true }, WORDS.close);
  const bar = make("div", { className: "figure-tools" }, ...buttons, close);
  const stage = make(
    "div",
    { className: "stage", tabIndex: 0, role: "group", ariaLabel: WORDS.picture },
    panels,
    ...caption,
  );
  const dialog = make("dialog", { ariaLabel: name }, bar, stage, ...controls);
  figure.append(dialog);
  dialog.showModal();

  const layOut = () => {
    const height = stage.clientHeight - (caption[0]?.offsetHeight ?? 0) - 1;
    const room = { width: stage.clientWidth, height };
    const { columns, width } = fit(panels.childElementCount, onPage, room);
    dialog.style.setProperty("--columns", `repeat(${columns}, ${Math.floor(width)}px)`);
  };
  layOut();
  // The left of a panel holds only its labels.
  stage.scrollLeft = (stage.scrollWidth - stage.clientWidth) / 2;
  addEventListener("resize", layOut);
  // A link in the caption may lead to a part of the page behind.
  dialog.addEventListener("click", ({ target }) => {
    if (target === close || (target instanceof Element && target.closest("a"))) dialog.close();
  });
  dialog.addEventListener("close", () => {
    removeEventListener("resize", layOut);
    for (const { part, mark } of homes) mark.replaceWith(part);
    dialog.remove();
    figure.style.height = "";
  });
}
