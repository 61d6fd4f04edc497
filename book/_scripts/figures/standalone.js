// A figure as one SVG document that needs nothing from the page.

import { all, one } from "#book/dom.js";

const SVG = "http://www.w3.org/2000/svg";
const XLINK = "http://www.w3.org/1999/xlink";
// DATA and PAPER of lib/figures/style.py.
export const INK = "#222222";
const PAPER = "#ffffff";
export const MARGIN = 6;
const SETTINGS_HEIGHT = 14;

/**
 * The panels as matplotlib arranged them, in the light theme's colours, above the controls' values.
 * @param {HTMLElement} figure
 * @returns {{ root: SVGElement, width: number, height: number }} Sizes are in points.
 */
export function standalone(figure) {
  const panels = all(figure, ".panels > svg", SVGSVGElement);
  const boxes = panels.map((panel) => panel.viewBox.baseVal);
  const settings = figure.querySelector(".position span")?.textContent;
  const right = Math.round(Math.max(...boxes.map((box) => box.x + box.width)));
  const bottom = Math.round(Math.max(...boxes.map((box) => box.y + box.height)));
  const width = right + 2 * MARGIN;
  const height = bottom + 2 * MARGIN + (settings ? SETTINGS_HEIGHT : 0);

  const root = element(
    "svg",
    {
      width: `${width}pt`,
      height: `${height}pt`,
      viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
      fill: INK,
      "stroke-linejoin": "round",
    },
    element("title", {}, one(figure, ".panels", HTMLElement).ariaLabel ?? ""),
    // Larger than the picture, whose size in pixels is rounded, so that no edge is left clear.
    element("rect", { x: "-50%", y: "-50%", width: "200%", height: "200%", fill: PAPER }),
    ...panels.flatMap((panel) => [...panel.children].map((part) => part.cloneNode(true))),
  );
  if (settings) {
    const place = { x: right / 2, y: bottom + SETTINGS_HEIGHT - 2, "text-anchor": "middle" };
    const font = { "font-family": "DejaVu Sans, Verdana, sans-serif", "font-size": 9 };
    root.append(element("text", { ...place, ...font }, settings));
  }
  // Many drawing programs know neither CSS variables nor a plain href.
  for (const part of root.querySelectorAll("[style]"))
    part.setAttribute("style", lightColours(part.getAttribute("style") ?? ""));
  root.setAttributeNS("http://www.w3.org/2000/xmlns/", "xmlns:xlink", XLINK);
  for (const part of root.querySelectorAll("[href]")) {
    const target = part.getAttribute("href") ?? "";
    part.removeAttribute("href");
    part.setAttributeNS(XLINK, "xlink:href", target);
  }
  return { root, width, height };
}

/**
 * Each themed colour falls back on the one that matplotlib drew.
 * @param {string} style
 */
function lightColours(style) {
  return style.replace(/(?:var\([\w-]+, ?)+(#\w+)\)+/g, "$1").replace(/currentcolor/gi, INK);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}
