// Every sentence that the scripts show. The controls' labels are in book/_templates/playground.html.

import { _, listed } from "#book/language.js";
import { short } from "#book/playground/numerals.js";

/** @import { Point } from "#book/playground/maths/problem.js" */

/** @param {string} text */
const clipped = (text) => (text.length > 24 ? `${text.slice(0, 24)}…` : text);

export const LINK_FAULTS = {
  cutShort: _("It does not finish with “&end”, so part of it was probably lost in copying."),
  noVersion: _("It does not start with a version, such as “v=1”."),
  /** @type {(most: number) => string} */
  tooLong: (most) => _("It is too long: the limit is {most} characters after the #.", { most }),
  /** @type {(version: number, known: number) => string} */
  newer: (version, known) =>
    _(
      "It comes from a newer edition of the book: its format is version {version}, and this page reads up to version {known}.",
      { version, known },
    ),
  /** @type {(name: string) => string} */
  unknown: (name) => _("The playground has no setting “{name}”.", { name: clipped(name) }),
  /** @type {(name: string) => string} */
  twice: (name) => _("It sets “{name}” twice.", { name: clipped(name) }),
  /** @type {(name: string, text: string, choices: string[]) => string} */
  choice: (name, text, choices) =>
    _("Its {name} is “{text}”, but must be one of: {choices}.", {
      name,
      text: clipped(text),
      choices: listed(choices),
    }),
  /** @type {(name: string, text: string, whole: boolean, low: number, high: number) => string} */
  number: (name, text, whole, low, high) =>
    whole
      ? _("Its {name} is “{text}”, but must be a whole number from {low} to {high}.", {
          name,
          text: clipped(text),
          low,
          high,
        })
      : _("Its {name} is “{text}”, but must be a number from {low} to {high}.", {
          name,
          text: clipped(text),
          low,
          high,
        }),
  /** @type {(count: number, most: number) => string} */
  tooMany: (count, most) => _("It has {count} points, and the limit is {most}.", { count, most }),
  /** @type {(text: string, limit: number) => string} */
  point: (text, limit) =>
    _(
      "Its point “{text}” must be x,y with x within ±1, y within ±{limit} and at most three decimals.",
      { text: clipped(text), limit },
    ),
};

export const SHARING = {
  /** @type {(reason: string) => string} */
  refused: (reason) =>
    _(
      "This link could not be opened. {reason} Nothing was taken from it, and the playground works as usual.",
      { reason },
    ),
  leaveFullScreen: _("Leave full screen"),
  copied: _("Link copied."),
  notCopied: _("The browser would not copy the link. Copy it from the address bar."),
};

export const FIT = {
  hint: _(
    "Drag a point, or click or tap on empty space to add one. Double-click a point to remove it.",
  ),
  empty: _(
    "There are no points, so there is nothing to fit. Click or tap in the picture to add one.",
  ),
  oneX: _(
    "There is only one value of x, which says nothing about slope. The fit is flat, at the mean of y.",
  ),
  roundOff: _(
    "No fit is shown: the points are too few or too close for this degree, and round-off would decide it. Lower the degree, or regularize more.",
  ),
  ownPoints: _(
    "The points are no longer a random sample. The test error is still against the dashed truth.",
  ),
  /** @type {(parameters: number, values: number) => string} */
  manyFits: (parameters, values) =>
    _(
      "With {parameters} parameters and {values} values of x, many curves fit equally well. This one has the smallest ‖w‖₂.",
      { parameters, values },
    ),
  /** @type {(most: number) => string} */
  full: (most) => _("The playground holds at most {most} points. Remove one first.", { most }),
  /** @type {(index: number, count: number, point: Point) => string} */
  point: (index, count, [x, y]) =>
    _("Point {number} of {count}: x = {x}, y = {y}.", {
      number: index + 1,
      count,
      x: short(x),
      y: short(y),
    }),
  /** @type {(count: number) => string} */
  removed: (count) => _("Point removed, leaving {count}.", { count }),
  /** @type {(training: string, test: string) => string} */
  errors: (training, test) => _("Training RMSE {training}, test RMSE {test}.", { training, test }),
  /** @type {(count: number, degree: number) => string} */
  nonZero: (count, degree) => _("{count} of {degree} not zero", { count, degree }),
  power: _("power of x"),
};

export const GEOMETRY = {
  inside: _("w* is within the budget, so λ = 0"),
  /** @type {(lam: string) => string} */
  disc: (lam) => _("ridge with λ = {lam}", { lam }),
  /** @type {(lam: string) => string} */
  edge: (lam) => _("on an edge: the lasso with λ = {lam}", { lam }),
  /** @type {(lam: string) => string} */
  corner: (lam) => _("at a corner: the lasso with λ = {lam}", { lam }),
  /** @type {(first: string, second: string) => string} */
  weights: (first, second) => listed([`w₁ = ${first}`, `w₂ = ${second}`]),
  /** @type {(first: number, second: number) => string} */
  centre: (first, second) =>
    _("Centre: w₁ = {first}, w₂ = {second}.", { first: short(first), second: short(second) }),
  /** @type {(tilt: number, stretch: number) => string} */
  shape: (tilt, stretch) =>
    _("Shape: tilt {tilt} degrees, stretch {stretch}.", {
      tilt: short(tilt),
      stretch: short(stretch),
    }),
  /** @type {(budget: number) => string} */
  budget: (budget) => _("Budget: {budget}.", { budget: short(budget) }),
  /** @type {(caption: string) => string} */
  spoken: (caption) => _("{caption}.", { caption }),
  handles: ["w*", _("shape"), _("budget")],
};
