// What the questions, the code boxes and the contents say to the reader.

import { _ } from "#book/language.js";

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(0);

export const WORDS = {
  choose: _("Choose an answer first."),
  right: _("Right. Every option is now explained."),
  wrong: _("Not quite. Read why under your choice, and try again."),

  /** @type {(loaded: number, total: number) => string} */
  loading: (loaded, total) =>
    _("Loading Python: {loaded} of {total} MB…", {
      loaded: megabytes(loaded),
      total: megabytes(total),
    }),
  starting: _("Starting Python…"),
  running: _("Checking…"),
  stopped: _("Stopped."),
  /** @type {(seconds: number) => string} */
  tooSlow: (seconds) =>
    _("✗ Your code was stopped after {seconds} seconds. Look for a loop that never ends.", {
      seconds,
    }),
  /** @type {(file: string) => string} */
  badFile: (file) => _("{file} is missing or incomplete", { file }),
  /** @type {(cause: string) => string} */
  notLoaded: (cause) =>
    _("Python could not be loaded ({cause}). Check your connection, and press Check again.", {
      cause,
    }),
  /** @type {(cause: string) => string} */
  crashed: (cause) =>
    _("✗ Your code ended Python itself ({cause}). Check starts a new one.", { cause }),
  fromDisk: _(
    "A browser cannot run Python in a page opened from disk. Run “make serve” in the book’s " +
      "folder and open the address that it prints, or do this exercise in the chapter’s notebook.",
  ),
  noPython: _(
    "This copy of the site was built without Python for the browser. Run “make book” again with " +
      "npm and a network, or do this exercise in the chapter’s notebook.",
  ),
  solvedBefore: _("✓ You have solved this exercise."),
  confirmRestart: _("Replace your code with the starting code?"),

  /** @type {(limit: number) => string} */
  tooLong: (limit) =>
    _(
      "This is over the limit of {limit} characters, so it is neither saved nor checked. " +
        "Your last shorter version is still saved.",
      { limit: limit.toLocaleString("en") },
    ),
  damaged: _(
    "The answer saved here is damaged, and could not be opened. A new answer will replace it. " +
      "Your other answers are not affected.",
  ),
  oversized: _(
    "The answer saved here is too large to open. A new answer will replace it. " +
      "Your other answers are not affected.",
  ),
  newer: _(
    "The answer saved here is from a newer edition of the book. It is kept as it is, so what " +
      "you enter now will not be saved.",
  ),
  unavailable: _("This browser’s storage is full or turned off, so your answer will not be saved."),

  /** @type {(done: number, total: number) => string} */
  progress: (done, total) =>
    _(
      "You have solved {done} of {total} questions and coding exercises. " +
        "Answers are kept in this browser only.",
      { done, total },
    ),
  /** @type {(count: number) => string} */
  unreadable: (count) =>
    count === 1
      ? _("1 saved answer (marked !) could not be opened.")
      : _("{count} saved answers (marked !) could not be opened.", { count }),
  /** @type {(done: number, total: number, unreadable: number) => string} */
  chapterProgress: (done, total, unreadable) =>
    unreadable
      ? _("{done} of {total} solved; a saved answer could not be opened", { done, total })
      : _("{done} of {total} solved", { done, total }),
  confirmClear: _("Delete all your saved answers and code, in every chapter?"),
};
