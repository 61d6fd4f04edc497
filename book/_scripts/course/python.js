// Runs a check in a worker, which is started at first use and ended if it hangs.

import { COURSE } from "#book/course/contents.js";
import { WORDS } from "#book/course/words.js";

const SECONDS_TO_RUN = 10;

/**
 * @typedef {{ name: string, functionName: string, code: string }} Job
 * @typedef {Job & { translations: string | null }} Request With their address, unless in English.
 * @typedef {{ passed: boolean, message: string, line: number | null }} Verdict
 * @typedef {{ type: "loading", loaded: number, total: number }
 *   | { type: "starting" } | { type: "running" } | { type: "printed", text: string }} News
 * @typedef {News | { type: "verdict", verdict: Verdict }
 *   | { type: "failed", cause: string, isFile: boolean }} Reply
 */

/** @type {Worker | undefined} */
let worker;

/** In full, since the worker starts from another folder. @param {string} path */
const address = (path) =>
  new URL(`${document.documentElement.dataset.content_root}${path}`, location.href).href;

/**
 * One at a time. Aborting `signal` stops it.
 * @type {(job: Job, report: (news: News) => void, signal: AbortSignal) => Promise<Verdict>}
 */
export function check(job, report, signal) {
  worker ??= new Worker(address(`${COURSE.python}/worker.js`), { type: "module" });
  const python = worker;
  return new Promise((resolve) => {
    /** @type {number | undefined} */
    let timer;

    /** @param {Verdict} verdict */
    function finish(verdict) {
      clearTimeout(timer);
      python.onmessage = python.onerror = signal.onabort = null;
      resolve(verdict);
    }
    /** @param {string} message */
    function giveUp(message) {
      python.terminate();
      worker = undefined;
      finish({ passed: false, message, line: null });
    }
    /** @param {string} cause */
    const fail = (cause) => giveUp(timer ? WORDS.crashed(cause) : WORDS.notLoaded(cause));

    signal.onabort = () => giveUp(WORDS.stopped);
    python.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "worker.js");
    };
    python.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
      if (data.type === "verdict") return finish(data.verdict);
      if (data.type === "failed") return fail(data.isFile ? WORDS.badFile(data.cause) : data.cause);
      if (data.type === "running")
        timer = setTimeout(() => giveUp(WORDS.tooSlow(SECONDS_TO_RUN)), 1000 * SECONDS_TO_RUN);
      report(data);
    };
    const translations = COURSE.translations && address(COURSE.translations);
    python.postMessage({ ...job, translations });
  });
}
