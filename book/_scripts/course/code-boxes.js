// Joins a code box's editor, its buttons, its saved answer and Python.

import { follow, LONGEST_CODE, save } from "#book/course/answers.js";
import { COURSE } from "#book/course/contents.js";
import { createEditor } from "#book/course/editor.js";
import { createFeedback } from "#book/course/feedback.js";
import { check } from "#book/course/python.js";
import { WORDS } from "#book/course/words.js";
import { all, one } from "#book/dom.js";

const obstacle =
  location.protocol === "file:" ? WORDS.fromDisk : COURSE.hasPython ? "" : WORDS.noPython;

/** The check in progress. A page has one Python, so a check in another box stops it. */
let current = new AbortController();

/** @param {HTMLElement} box */
function activate(box) {
  const { name = "", function: functionName = "" } = box.dataset;
  const editor = createEditor(box, { edited, submit: run });
  const feedback = createFeedback(box, obstacle);

  function keep(solved = false) {
    if (editor.code.length > LONGEST_CODE) return feedback.notify(WORDS.tooLong(LONGEST_CODE));
    const fault = save("exercise", name, { code: editor.code, solved });
    feedback.notify(fault ? WORDS[fault] : "");
  }

  function edited() {
    feedback.outdate();
    keep();
  }

  async function run() {
    if (feedback.busy) return;
    const { code } = editor;
    if (obstacle || code.length > LONGEST_CODE) return feedback.repeatNotice();
    current.abort();
    current = new AbortController();
    feedback.begin();
    const verdict = await check({ name, functionName, code }, feedback.report, current.signal);
    feedback.end(verdict);
    if (editor.code === code) editor.markLine(verdict.line);
    else feedback.outdate();
    if (verdict.passed) keep(true);
  }

  one(box, ".run", HTMLElement).addEventListener("click", run);
  one(box, ".stop", HTMLElement).addEventListener("click", () => current.abort());
  one(box, ".restart", HTMLElement).addEventListener("click", () => {
    if (editor.code === editor.starter || !confirm(WORDS.confirmRestart)) return;
    editor.code = editor.starter;
    feedback.reset("");
    keep();
  });

  follow("exercise", name, ({ answer, fault, text }) => {
    if (feedback.busy) current.abort();
    editor.code = answer?.code ?? editor.starter;
    // What is left of a damaged answer is shown, for the reader to copy from.
    feedback.reset(answer?.solved ? WORDS.solvedBefore : "", text);
    feedback.notify(fault ? WORDS[fault] : "");
  });
  one(box, ".task-actions", HTMLElement).hidden = false;
}

export function start() {
  all(document, ".code-box", HTMLElement).forEach(activate);
}
