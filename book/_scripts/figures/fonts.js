// Puts the site's fonts inside a saved SVG.

import { all } from "#book/dom.js";

/**
 * Styles that set `text` in the fonts `family`, and hold those of them that the site serves.
 * @param {string} family
 * @param {string} text
 */
export async function embeddedStyles(family, text) {
  const faces = await Promise.all(facesFor(text).map(embedded));
  return `${faces.join("")}text{font-family:${family};white-space:pre}`;
}

/**
 * Of the faces that book/_sphinx/fonts declares, those that a browser would take for `text`.
 * @param {string} text
 */
function facesFor(text) {
  return all(document, "#chinese-fonts", HTMLStyleElement)
    .flatMap(({ sheet }) => [...(sheet?.cssRules ?? [])])
    .flatMap((rule) => (rule instanceof CSSFontFaceRule ? [rule] : []))
    .filter(({ style }) => style.getPropertyValue("font-weight") === "400")
    .filter((face) => [...new Set(text)].some((character) => has(face, character)));
}

/**
 * @param {CSSFontFaceRule} face
 * @param {string} character
 */
function has(face, character) {
  const code = character.codePointAt(0) ?? 0;
  const ranges = face.style.getPropertyValue("unicode-range").matchAll(/U\+(\w+)(?:-(\w+))?/gi);
  return [...ranges].some(
    ([, from, to = from]) => Number(`0x${from}`) <= code && code <= Number(`0x${to}`),
  );
}

/**
 * The rule with its font inside it. A page opened from disk may not fetch one, and leaves the
 * labels to the system's fonts.
 * @param {CSSFontFaceRule} face
 */
async function embedded({ cssText }) {
  const address = cssText.match(/url\("(.*?)"\)/)?.[1] ?? "";
  const reply = location.protocol === "file:" ? null : await fetch(address).catch(() => null);
  if (!reply?.ok) return "";
  const bytes = Array.from(new Uint8Array(await reply.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  );
  return cssText.replace(address, `data:font/woff2;base64,${btoa(bytes.join(""))}`);
}
