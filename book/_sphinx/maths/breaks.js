// Where a formula may be broken when its line is too short, which MathJax 3 does not decide.

/**
 * The lower the cost, the sooner a break is taken. Any break outside brackets beats one inside.
 * @type {Record<string, number>}
 */
const COSTS = { gap: 0, relation: 1, operator: 2, comma: 3, product: 4 };
const BRACKET_COST = 5;
// In em. No line is left with as little as "J(w, b)".
const SHORTEST = 3.5;

/** @param {Term[]} terms */
const widthOf = (terms) => terms.reduce((sum, term) => sum + term.width, 0);

/**
 * Each place where a line may start, with its cost.
 * @param {Term[]} terms
 * @param {boolean} signsLead whether = and + start the next line, or end this one
 */
function places(terms, signsLead) {
  const found = [];
  let depth = 0;
  let bars = 0;
  for (const [i, { role = "" }] of terms.entries()) {
    if (role === "open") depth += 1;
    if (role === "close") depth -= 1;
    if (role === "bar") bars += 1;
    if (!(role in COSTS)) continue;
    const at = signsLead && role !== "gap" && role !== "comma" ? i : i + 1;
    if (widthOf(terms.slice(0, at)) >= SHORTEST && widthOf(terms.slice(at)) >= SHORTEST)
      found.push({ at, cost: COSTS[role] + BRACKET_COST * (depth + (bars % 2)) });
  }
  return found;
}

/**
 * Split terms at their best places, and those parts again, until none is wider than `widest`.
 * @param {Term[]} terms
 * @param {number} widest
 * @param {boolean} signsLead
 * @returns {Part}
 */
// biome-ignore lint/correctness/noUnusedVariables: typeset.js calls it
function split(terms, widest, signsLead) {
  const candidates = widthOf(terms) > widest ? places(terms, signsLead) : [];
  if (!candidates.length) return { terms };
  const least = Math.min(...candidates.map(({ cost }) => cost));
  const starts = [0, ...candidates.filter(({ cost }) => cost === least).map(({ at }) => at)];
  return { parts: starts.map((at, i) => split(terms.slice(at, starts[i + 1]), widest, signsLead)) };
}
