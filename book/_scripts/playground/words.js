// Every sentence that the scripts show. The controls' labels are in book/_templates/playground.html.

import { short } from "#book/playground/numerals.js";

/** @import { Point } from "#book/playground/maths/problem.js" */

/** @param {string} text */
const quoted = (text) => `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;

export const LINK_FAULTS = {
  cutShort: "It does not finish with “&end”, so part of it was probably lost in copying.",
  noVersion: "It does not start with a version, such as “v=1”.",
  /** @type {(most: number) => string} */
  tooLong: (most) => `It is too long: the limit is ${most} characters after the #.`,
  /** @type {(version: number, known: number) => string} */
  newer: (version, known) =>
    `It comes from a newer edition of the book: its format is version ${version}, and this page reads up to version ${known}.`,
  /** @type {(name: string) => string} */
  unknown: (name) => `The playground has no setting ${quoted(name)}.`,
  /** @type {(name: string) => string} */
  twice: (name) => `It sets ${quoted(name)} twice.`,
  /** @type {(name: string, text: string, choices: string[]) => string} */
  choice: (name, text, choices) =>
    `Its ${name} is ${quoted(text)}, but must be one of: ${choices.join(", ")}.`,
  /** @type {(name: string, text: string, whole: boolean, low: number, high: number) => string} */
  number: (name, text, whole, low, high) =>
    `Its ${name} is ${quoted(text)}, but must be a ${whole ? "whole number" : "number"} from ${low} to ${high}.`,
  /** @type {(count: number, most: number) => string} */
  tooMany: (count, most) => `It has ${count} points, and the limit is ${most}.`,
  /** @type {(text: string, limit: number) => string} */
  point: (text, limit) =>
    `Its point ${quoted(text)} must be x,y with x within ±1, y within ±${limit} and at most three decimals.`,
};

export const SHARING = {
  /** @type {(reason: string) => string} */
  refused: (reason) =>
    `This link could not be opened. ${reason} Nothing was taken from it, and the playground works as usual.`,
  leaveFullScreen: "Leave full screen",
  copied: "Link copied.",
  notCopied: "The browser would not copy the link. Copy it from the address bar.",
};

export const FIT = {
  hint: "Drag a point, or click or tap on empty space to add one. Double-click a point to remove it.",
  empty: "There are no points, so there is nothing to fit. Click or tap in the picture to add one.",
  oneX: "There is only one value of x, which says nothing about slope. The fit is flat, at the mean of y.",
  roundOff:
    "No fit is shown: the points are too few or too close for this degree, and round-off would decide it. Lower the degree, or regularize more.",
  ownPoints:
    "The points are no longer a random sample. The test error is still against the dashed truth.",
  /** @type {(parameters: number, values: number) => string} */
  manyFits: (parameters, values) =>
    `With ${parameters} parameters and ${values} values of x, many curves fit equally well. This one has the smallest ‖w‖₂.`,
  /** @type {(most: number) => string} */
  full: (most) => `The playground holds at most ${most} points. Remove one first.`,
  /** @type {(index: number, count: number, point: Point) => string} */
  point: (index, count, [x, y]) =>
    `Point ${index + 1} of ${count}: x = ${short(x)}, y = ${short(y)}.`,
  /** @type {(count: number) => string} */
  removed: (count) => `Point removed, leaving ${count}.`,
  /** @type {(training: string, test: string) => string} */
  errors: (training, test) => `Training RMSE ${training}, test RMSE ${test}.`,
  /** @type {(count: number, degree: number) => string} */
  nonZero: (count, degree) => `${count} of ${degree} not zero`,
  power: "power of x",
};

export const GEOMETRY = {
  inside: "w* is within the budget, so λ = 0",
  /** @type {(lam: string) => string} */
  disc: (lam) => `ridge with λ = ${lam}`,
  /** @type {(lam: string) => string} */
  edge: (lam) => `on an edge: the lasso with λ = ${lam}`,
  /** @type {(lam: string) => string} */
  corner: (lam) => `at a corner: the lasso with λ = ${lam}`,
  /** @type {(first: string, second: string) => string} */
  weights: (first, second) => `w₁ = ${first}, w₂ = ${second}`,
  /** @type {(first: number, second: number) => string} */
  centre: (first, second) => `Centre: w₁ = ${short(first)}, w₂ = ${short(second)}.`,
  /** @type {(tilt: number, stretch: number) => string} */
  shape: (tilt, stretch) => `Shape: tilt ${short(tilt)} degrees, stretch ${short(stretch)}.`,
  /** @type {(budget: number) => string} */
  budget: (budget) => `Budget: ${short(budget)}.`,
  handles: ["w*", "shape", "budget"],
};
