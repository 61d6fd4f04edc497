// Marks in the contents what the reader has solved, and offers to clear it.

import { clear, load, onAnyChange } from "#book/course/answers.js";
import { COURSE } from "#book/course/contents.js";
import { WORDS } from "#book/course/words.js";
import { all, make, one, setText } from "#book/dom.js";
import { sentences } from "#book/language.js";

/** @param {string} chapter */
function tally(chapter) {
  const { question = [], exercise = [] } = COURSE.chapters[chapter];
  const saved = [
    ...question.map((name) => load("question", name)),
    ...exercise.map((name) => load("exercise", name)),
  ];
  const unreadable = saved.filter(({ fault }) => fault && fault !== "unavailable").length;
  return {
    total: saved.length,
    solved: saved.filter(({ answer }) => answer?.solved).length,
    begun: unreadable > 0 || saved.some(({ answer }) => answer),
    unreadable,
  };
}

/** @param {ReturnType<typeof tally>} counts */
function badge({ solved, total, unreadable }) {
  const text = solved === total ? "✓" : `${solved}/${total}${unreadable ? " !" : ""}`;
  const title = WORDS.chapterProgress(solved, total, unreadable);
  const className = solved === total ? "solved-count complete" : "solved-count";
  return make("span", { className, title, role: "img", ariaLabel: title }, text);
}

export function start() {
  const panel = one(document, ".course-progress", HTMLElement);
  const [summary, button] = [one(panel, "p", HTMLElement), one(panel, "button", HTMLButtonElement)];
  const links = all(document, ".bd-sidenav a.reference", HTMLAnchorElement);

  function show() {
    const tallies = new Map(Object.keys(COURSE.chapters).map((name) => [name, tally(name)]));
    for (const link of links) {
      const counts = tallies.get(link.pathname.replace(/.*\/|\.html$/g, ""));
      link.querySelector(".solved-count")?.remove();
      if (counts?.begun) link.append(badge(counts));
    }
    /** @param {"solved" | "total" | "unreadable" | "begun"} field */
    const sum = (field) => [...tallies.values()].reduce((count, next) => count + +next[field], 0);
    const warning = sum("unreadable") ? WORDS.unreadable(sum("unreadable")) : "";
    setText(summary, sentences(WORDS.progress(sum("solved"), sum("total")), warning));
    button.hidden = sum("begun") === 0;
    panel.hidden = sum("total") === 0;
  }

  button.addEventListener("click", () => confirm(WORDS.confirmClear) && clear());
  onAnyChange(show);
  show();
}
