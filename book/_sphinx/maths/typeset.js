// Runs in the build's JavaScript engine, after MathJax's components and breaks.js.

const { adaptors, core, handlers, input, mathjax, output } = MathJax._;
const { TEXCLASS } = core.MmlTree.MmlNode;

// In em. Shorter formulas, and shorter parts of longer ones, are never broken.
const WIDEST = { inline: 10, display: 14 };
const ROLES = {
  [TEXCLASS.REL]: "relation",
  [TEXCLASS.BIN]: "operator",
  [TEXCLASS.PUNCT]: "comma",
  [TEXCLASS.OPEN]: "open",
  [TEXCLASS.CLOSE]: "close",
};
const SYMBOLS = { open: "([{", close: ")]}", bar: "|‖∥", product: "⋅×" };
// What MathJax writes and no style reads.
const UNUSED = /\n *| (xmlns|texclass|data-mjx-\w+)="[^"]*"| class="mjx-(n|i|b|sop|lop)"/g;
// A symbol of one character needs no box around its glyph, and most symbols are such.
const LONE_GLYPH = /<mjx-m[ino]((?: (?!class)\w+="[^"]*")*)><mjx-c([^>]*)><\/mjx-c><\/mjx-m[ino]>/g;

const dom = adaptors.liteAdaptor.liteAdaptor();
handlers.html_ts.RegisterHTMLHandler(dom);

/** MathJax's HTML output, with places to break. */
class Output extends output.chtml_ts.CHTML {
  /** @param {Foreign} math @param {Foreign} container */
  processMath(math, container) {
    const drawn = this.factory.wrap(math);
    drawn.toCHTML(container);
    const line = drawn.chtml;
    const terms = drawn.childNodes[0].childNodes.map(termOf);
    if (this.math.display) {
      const whole = split(terms, WIDEST.display, true);
      if ("parts" in whole) dom.append(line, wrapping(whole));
    } else {
      for (const run of runsOf(split(terms, WIDEST.inline, false)).slice(1)) allowBreak(run[0]);
    }
    dom.setAttribute(line, "aria-hidden", "true");
  }
}

/** @param {Foreign} drawn @returns {Term} */
function termOf(drawn) {
  const { w, L, R, rscale } = drawn.getOuterBBox();
  const width = (L + w + R) * rscale;
  return { element: drawn.chtml, width, role: roleOf(drawn.node, width) };
}

/** @param {Foreign} node @param {number} width */
function roleOf(node, width) {
  if (node.isKind("mstyle") && node.childNodes[0].childNodes[0]?.isKind("mspace") && width >= 1)
    return "gap";
  // By its character, since TeX takes \big( and )^2 for ordinary symbols.
  const symbol = node.isEmbellished ? node.coreMO().getText() : "";
  if (!symbol) return undefined;
  const known = Object.entries(SYMBOLS).find(([, symbols]) => symbols.includes(symbol));
  return known?.[0] ?? ROLES[node.texClass];
}

/** @param {Part} part @returns {Term[][]} */
const runsOf = (part) => ("parts" in part ? part.parts.flatMap(runsOf) : [part.terms]);

/**
 * The space before a term moves into the break, so that it does not indent the next line.
 * @param {Term} term
 */
function allowBreak({ element }) {
  const space = dom.getAttribute(element, "space");
  dom.removeAttribute(element, "space");
  dom.insert(dom.node("mjx-break", space ? { space } : {}), element);
}

/**
 * Nested boxes that wrap, so that the browser takes the outer breaks before the inner ones.
 * @param {Part} part
 * @returns {Foreign}
 */
function wrapping(part) {
  if ("parts" in part) return dom.node("mjx-parts", {}, part.parts.map(wrapping));
  const elements = part.terms.map(({ element }) => dom.remove(element));
  return dom.node("mjx-run", {}, elements);
}

const chtml = new /** @type {Foreign} */ (Output)({
  // With styles for every character, one sheet serves whatever pages are built later.
  adaptiveCSS: false,
  font: new output.chtml.fonts.tex_ts.TeXFont({ fontURL: "fonts" }),
});
const page = mathjax.mathjax.document("", {
  OutputJax: chtml,
  InputJax: new input.tex_ts.TeX({
    packages: ["base", "ams", "boldsymbol"],
    /** @param {Foreign} _ @param {Foreign} error */
    formatError(_, error) {
      throw error;
    },
  }),
});
const mathml = new core.MmlTree.SerializedMmlVisitor.SerializedMmlVisitor();

/** @param {string} tex @param {boolean} display */
function typeset(tex, display) {
  try {
    const container = page.convert(tex, { display });
    const tree = page.convert(tex, { display, end: core.MathItem.STATE.CONVERT });
    const spoken = mathml.visitTree(tree);
    const html = dom
      .outerHTML(container)
      .replace(/<\/mjx-container>$/, () => `${spoken}</mjx-container>`);
    return { html: html.replace(UNUSED, "").replace(LONE_GLYPH, "<mjx-c$1$2></mjx-c>") };
  } catch (error) {
    return { error: /** @type {Error} */ (error).message };
  }
}

function styles() {
  return dom.textContent(chtml.styleSheet(page)).replace(/\n +|\n(?=})/g, "");
}

// What typesetter.py calls.
Object.assign(globalThis, { typeset, styles });
