// What the questions, the code boxes and the contents say to the reader.

export const WORDS = {
  choose: "Choose an answer first.",
  right: "Right. Every option is now explained.",
  wrong: "Not quite. Read why under your choice, and try again.",

  /** @type {(loaded: number, total: number) => string} */
  loading: (loaded, total) =>
    `Loading Python: ${(loaded / 1e6).toFixed(0)} of ${(total / 1e6).toFixed(0)} MB…`,
  starting: "Starting Python…",
  running: "Checking…",
  stopped: "Stopped.",
  /** @type {(seconds: number) => string} */
  tooSlow: (seconds) =>
    `✗ Your code was stopped after ${seconds} seconds. Look for a loop that never ends.`,
  /** @type {(cause: string) => string} */
  notLoaded: (cause) =>
    `Python could not be loaded (${cause}). Check your connection, and press Check again.`,
  /** @type {(cause: string) => string} */
  crashed: (cause) => `✗ Your code ended Python itself (${cause}). Check starts a new one.`,
  fromDisk:
    "A browser cannot run Python in a page opened from disk. Run “make serve” in the book’s " +
    "folder and open the address that it prints, or do this exercise in the chapter’s notebook.",
  noPython:
    "This copy of the site was built without Python for the browser. Run “make book” again with " +
    "npm and a network, or do this exercise in the chapter’s notebook.",
  solvedBefore: "✓ You have solved this exercise.",
  confirmRestart: "Replace your code with the starting code?",

  /** @type {(limit: number) => string} */
  tooLong: (limit) =>
    `This is over the limit of ${limit.toLocaleString("en")} characters, so it is neither saved ` +
    "nor checked. Your last shorter version is still saved.",
  damaged:
    "The answer saved here is damaged, and could not be opened. A new answer will replace it. " +
    "Your other answers are not affected.",
  oversized:
    "The answer saved here is too large to open. A new answer will replace it. " +
    "Your other answers are not affected.",
  newer:
    "The answer saved here is from a newer edition of the book. It is kept as it is, so what " +
    "you enter now will not be saved.",
  unavailable: "This browser’s storage is full or turned off, so your answer will not be saved.",

  /** @type {(done: number, total: number) => string} */
  progress: (done, total) =>
    `You have solved ${done} of ${total} questions and coding exercises. ` +
    "Answers are kept in this browser only.",
  /** @type {(count: number) => string} */
  unreadable: (count) =>
    `${count} saved ${count === 1 ? "answer" : "answers"} (marked !) could not be opened.`,
  /** @type {(done: number, total: number) => string} */
  chapterProgress: (done, total) => `${done} of ${total} solved`,
  chapterUnreadable: "a saved answer could not be opened",
  confirmClear: "Delete all your saved answers and code, in every chapter?",
};
