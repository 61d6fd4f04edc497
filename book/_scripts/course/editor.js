// A textarea for Python: numbered lines that wrap, and keys that indent.

import { LONGEST_CODE } from "#book/course/answers.js";
import { make, one } from "#book/dom.js";

const INDENT = "    ";

/** Unlike setting the value, this can be undone. @param {string} text */
const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

/** @type {(area: HTMLTextAreaElement) => number} */
const lineStart = ({ value, selectionStart }) =>
  value.slice(0, selectionStart).lastIndexOf("\n") + 1;

/** @type {(area: HTMLTextAreaElement, outward: boolean) => void} */
function indent(area, outward) {
  const [from, to] = [lineStart(area), area.selectionEnd];
  const selected = area.selectionStart !== to;
  if (!selected && !outward) return void type(INDENT);
  const lines = area.value.slice(from, to);
  const moved = outward ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (moved === lines) return;
  area.setSelectionRange(from, to);
  type(moved);
  if (selected) area.setSelectionRange(from, from + moved.length);
}

/** @param {HTMLTextAreaElement} area */
function newLine(area) {
  const line = area.value.slice(lineStart(area), area.selectionStart);
  const margin = line.slice(0, line.length - line.trimStart().length);
  type(`\n${margin}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
}

/** Tabs and no-break spaces look like spaces, and Python would refuse them among spaces.
 * @param {ClipboardEvent} event */
function pasteWithSpaces(event) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const spaced = text
    .replaceAll("\u00a0", " ")
    .replace(/^[ \t]+/gm, (margin) => margin.replaceAll("\t", INDENT));
  if (spaced === text || text.length > LONGEST_CODE) return;
  event.preventDefault();
  type(spaced);
}

/** @type {(area: HTMLTextAreaElement, submit: () => void) => void} */
function bindKeys(area, submit) {
  // Someone who is only tabbing through the page passes straight through.
  let editing = false;
  for (const begins of ["input", "pointerup"])
    area.addEventListener(begins, () => (editing = true));
  area.addEventListener("blur", () => (editing = false));
  area.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") editing = false;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.shiftKey)) submit();
    else if (event.key === "Enter") newLine(area);
    else if (event.key === "Tab" && editing) indent(area, event.shiftKey);
    else return;
    event.preventDefault();
  });
}

/**
 * @param {HTMLElement} root
 * @param {{ edited: () => void, submit: () => void }} listeners
 */
export function createEditor(root, { edited, submit }) {
  const area = one(root, "textarea", HTMLTextAreaElement);
  // An unseen copy of the text lies under the textarea, and gives it its height and line numbers.
  const lines = one(root, ".lines", HTMLElement);
  const mirror = () => {
    const text = area.value.slice(0, LONGEST_CODE);
    lines.replaceChildren(
      ...text.split("\n").map((line) => make("div", {}, make("span", {}, line))),
    );
  };
  area.addEventListener("input", () => {
    mirror();
    edited();
  });
  area.addEventListener("paste", pasteWithSpaces);
  bindKeys(area, submit);
  return {
    starter: area.defaultValue,
    get code() {
      return area.value;
    },
    set code(text) {
      area.value = text;
      mirror();
    },
    /** @param {number | null} line Counted from 1. */
    markLine(line) {
      for (const [i, row] of [...lines.children].entries())
        row.classList.toggle("failed", i + 1 === line);
    },
  };
}
