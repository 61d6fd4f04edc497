// What shows under a code box: notices, progress, the verdict and what the code printed.
// All of it is set as text, never as markup.

import { WORDS } from "#book/course/words.js";
import { make, one, setText } from "#book/dom.js";
import { sentences } from "#book/language.js";

/**
 * @param {HTMLElement} box
 * @param {string} standingNotice Always shown, before any other.
 */
export function createFeedback(box, standingNotice) {
  const [notice, verdict, printed, run, stop] = [
    ".notice",
    ".verdict",
    ".printed",
    ".run",
    ".stop",
  ].map((selector) => one(box, selector, HTMLElement));
  const progress = one(box, "progress", HTMLProgressElement);

  /** A grader puts code between backticks. @type {(message: string, look?: string) => void} */
  function say(message, look = "") {
    const parts = message.split(/`([^`]+)`/);
    verdict.replaceChildren(...parts.map((part, i) => (i % 2 ? make("code", {}, part) : part)));
    verdict.className = `verdict ${look}`;
  }

  /** @param {string} text */
  function print(text) {
    printed.append(text);
    printed.hidden = false;
  }

  /** @type {(message: string, text?: string) => void} */
  function reset(message, text = "") {
    say(message, "passed");
    printed.textContent = text;
    printed.hidden = !text;
  }

  /** @param {boolean} busy */
  function setBusy(busy) {
    if (!busy && document.activeElement === stop) run.focus();
    run.ariaDisabled = String(busy);
    stop.hidden = !busy;
    progress.hidden = true;
  }

  return {
    reset,
    get busy() {
      return !stop.hidden;
    },
    /** @param {string} text */
    notify(text) {
      setText(notice, sentences(standingNotice, text));
    },
    /** Answers a press of Check that cannot be carried out. */
    repeatNotice() {
      notice.replaceChildren(notice.textContent ?? "");
      notice.animate({ opacity: [0.2, 1] }, 400);
    },
    /** The verdict was on other code than is now in the box. */
    outdate() {
      verdict.classList.add("outdated");
    },
    begin() {
      reset("");
      say(WORDS.running);
      setBusy(true);
    },
    /** @param {import("#book/course/python.js").News} news */
    report(news) {
      if (news.type === "printed") return print(news.text);
      progress.hidden = news.type === "running";
      if (news.type === "loading") {
        progress.value = news.loaded / news.total;
        const text = WORDS.loading(news.loaded, news.total);
        if (verdict.textContent !== text) say(text);
      } else {
        progress.removeAttribute("value");
        say(WORDS[news.type]);
      }
    },
    /** @param {import("#book/course/python.js").Verdict} result */
    end({ passed, message }) {
      setBusy(false);
      say(message, passed ? "passed" : "failed");
    },
  };
}
