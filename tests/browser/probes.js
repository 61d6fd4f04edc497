// Measurements that the browser tests take inside a page.
window.probes = {
  // A formula is drawn for the eye, and is MathML for a screen reader.
  mathsFaults() {
    return [...document.querySelectorAll(".bd-article .math")]
      .filter((formula) => !formula.querySelector("mjx-math[aria-hidden] + math > *"))
      .map((formula) => `not typeset: ${formula.textContent}`);
  },

  // Punctuation that has begun a line, away from the formula before it.
  strandedPunctuation() {
    return [...document.querySelectorAll(".bd-article span.math")].flatMap((formula) => {
      const next = formula.nextSibling;
      if (!(next instanceof Text && /^[,.;:?)]/.test(next.data) && formula.checkVisibility()))
        return [];
      const mark = new Range();
      mark.setStart(next, 0);
      mark.setEnd(next, 1);
      const end = formula.querySelector("mjx-math").lastElementChild.getBoundingClientRect().right;
      return mark.getBoundingClientRect().left < end - 5 ? [formula.textContent] : [];
    });
  },

  // Whatever a reader could scroll sideways.
  scrollingBoxes() {
    return [...document.querySelectorAll(".bd-article *:not(svg *, mjx-container *)")].filter(
      (box) =>
        /auto|scroll/.test(getComputedStyle(box).overflowX) && box.scrollWidth > box.clientWidth,
    );
  },

  scrollingFaults() {
    return this.scrollingBoxes().flatMap((box) => {
      const name = `${box.localName}.${box.className}: ${box.textContent.slice(0, 60)}`;
      const shaded = getComputedStyle(box).backgroundAttachment.includes("local");
      const focusable = box.matches("textarea, [tabindex='0']");
      return [
        ...(shaded ? [] : [`no shadow on ${name}`]),
        ...(focusable ? [] : [`no tab stop on ${name}`]),
      ];
    });
  },

  // Boxed results that scroll, or have a formula that sticks out or is smaller than the text.
  resultFaults() {
    const size = (element) => Number.parseFloat(getComputedStyle(element).fontSize);
    const scrolling = this.scrollingBoxes();
    const boxes = [...document.querySelectorAll(".bd-article :is(.result, .math:has(menclose))")];
    return boxes.flatMap((box) => {
      const { left, right } = box.getBoundingClientRect();
      const unfit = [...box.querySelectorAll("mjx-math")].filter((formula) => {
        const edges = formula.getBoundingClientRect();
        return edges.left < left - 1 || edges.right > right + 1 || size(formula) < size(box);
      });
      const faults = [
        ...unfit.map((formula) => formula.parentNode),
        ...scrolling.filter((inner) => box.contains(inner)),
      ];
      return [...new Set(faults)].map((fault) => fault.textContent);
    });
  },

  prose() {
    const article = document.querySelector(".bd-article, .bd-search-container").cloneNode(true);
    for (const other of article.querySelectorAll("pre, code, script, style, svg, .math"))
      other.remove();
    return article.textContent;
  },

  sidewaysScroll() {
    const root = document.documentElement;
    return root.scrollWidth - root.clientWidth;
  },

  unfold() {
    for (const fold of document.querySelectorAll("details.fold")) fold.open = true;
  },

  // The named probes, with the folds, the hidden code and the questions' explanations open.
  async withAllShown(names) {
    const folds = [...document.querySelectorAll(".bd-article details:not([open])")];
    const options = [...document.querySelectorAll(".question .option:not(.explained)")];
    const show = (shown) => {
      for (const fold of folds) fold.open = shown;
      for (const option of options) option.classList.toggle("explained", shown);
    };
    show(true);
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const found = Object.fromEntries(names.map((name) => [name, this[name]()]));
    show(false);
    return found;
  },
};
