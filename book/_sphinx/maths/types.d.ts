/** An object of MathJax's. Its components come without their types. */
// biome-ignore lint/suspicious/noExplicitAny: as above
type Foreign = any;
declare const MathJax: Foreign;

/** One top-level piece of a formula, with its width in em. */
type Term = { element: Foreign; role?: string; width: number };

/** Terms that stay on one line, or parts between which a line may end. */
type Part = { terms: Term[] } | { parts: Part[] };
