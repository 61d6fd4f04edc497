// Saves a figure as it stands.

import { all, make } from "#book/dom.js";
import { embeddedStyles } from "#book/figures/fonts.js";
import { element, INK, MARGIN, standalone } from "#book/figures/standalone.js";

const PIXELS_PER_POINT = 4;
/** @type {Record<string, CanvasTextAlign>} */
const ALIGNMENTS = { start: "left", middle: "center", end: "right" };

/** @param {HTMLElement} figure */
export async function saveSvg(figure) {
  const { root } = standalone(figure);
  const family = labelFamily(figure);
  if (family) root.append(element("style", {}, await embeddedStyles(family, wordsOf(root))));
  download(figure, "svg", svgAddress(root));
}

/** @param {HTMLElement} figure */
export async function savePng(figure) {
  const { root, width, height } = standalone(figure);
  // An image cannot use the page's fonts, and is drawn before its own have loaded.
  const family = labelFamily(figure);
  const labels = family ? all(root, "text", SVGTextElement) : [];
  if (family) await document.fonts.ready;
  for (const label of labels) label.remove();

  const image = make("img", { src: svgAddress(root) });
  await image.decode();
  const canvas = make("canvas", {
    width: width * PIXELS_PER_POINT,
    height: height * PIXELS_PER_POINT,
  });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  pen.scale(PIXELS_PER_POINT, PIXELS_PER_POINT);
  pen.translate(MARGIN, MARGIN);
  for (const label of labels) write(pen, label, family);
  download(figure, "png", canvas.toDataURL("image/png"));
}

/**
 * The fonts of the translated labels. The others are outlines, and need none.
 * @param {HTMLElement} figure
 */
function labelFamily(figure) {
  const label = figure.querySelector(".panels text");
  return label ? getComputedStyle(label).fontFamily : "";
}

/** @param {SVGElement} root */
function wordsOf(root) {
  return all(root, "text", SVGTextElement)
    .map((label) => label.textContent)
    .join("");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {SVGTextElement} label
 * @param {string} family
 */
function write(pen, label, family) {
  const { a, b, c, d, e, f } = label.transform.baseVal.consolidate()?.matrix ?? new DOMMatrix();
  const [x, y] = ["x", "y"].map((name) => Number(label.getAttribute(name)));
  pen.save();
  pen.transform(a, b, c, d, e, f);
  pen.font = `${label.getAttribute("font-size")}px ${family}`;
  pen.textAlign = ALIGNMENTS[label.getAttribute("text-anchor") ?? "start"];
  pen.textRendering = "geometricPrecision";
  pen.fillStyle = label.style.fill || INK;
  pen.globalAlpha = Number(label.style.opacity || 1);
  pen.fillText(label.textContent, x, y);
  pen.restore();
}

/** @param {SVGElement} root */
function svgAddress(root) {
  const text = new XMLSerializer().serializeToString(root);
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
}

/**
 * @param {HTMLElement} figure
 * @param {string} extension
 * @param {string} href
 */
function download(figure, extension, href) {
  make("a", { href, download: `${figure.id || "figure"}.${extension}` }).click();
}
