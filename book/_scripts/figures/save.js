// Saves a figure as it stands.

import { make } from "#book/dom.js";
import { standalone } from "#book/figures/standalone.js";

const PIXELS_PER_POINT = 4;

/** @param {HTMLElement} figure */
export function saveSvg(figure) {
  download(figure, "svg", svgAddress(standalone(figure).text));
}

/** @param {HTMLElement} figure */
export async function savePng(figure) {
  const { text, width, height } = standalone(figure);
  const image = make("img", { src: svgAddress(text) });
  await image.decode();
  const canvas = make("canvas", {
    width: width * PIXELS_PER_POINT,
    height: height * PIXELS_PER_POINT,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(figure, "png", canvas.toDataURL("image/png"));
}

/** @param {string} text */
function svgAddress(text) {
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
