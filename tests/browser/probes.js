// Measurements that the browser tests take inside a page.
window.probes = {
  // The corners of a text's ink on screen. Its box is taller than its letters, so it is trimmed.
  corners(text) {
    const { x, y, width, height } = text.getBBox();
    const trim = Math.min(0.22 * height, 2.5);
    const [left, right, top, bottom] = [x + 0.5, x + width - 0.5, y + trim, y + height - trim];
    return [[left, top], [right, top], [right, bottom], [left, bottom]].map(([x, y]) =>
      new DOMPoint(x, y).matrixTransform(text.getScreenCTM()),
    );
  },

  // Two rectangles overlap unless the direction of some edge separates them.
  overlap(a, b) {
    return [[a[0], a[1]], [a[1], a[2]], [b[0], b[1]], [b[1], b[2]]].every(([from, to]) => {
      const along = (point) => point.x * (to.x - from.x) + point.y * (to.y - from.y);
      const [p, q] = [a.map(along), b.map(along)];
      return Math.max(...p) > Math.min(...q) && Math.max(...q) > Math.min(...p);
    });
  },

  textFaults(figure) {
    const clipped = [];
    const overlapping = [];
    for (const panel of figure.querySelectorAll(".panels > svg")) {
      const { left, right, top, bottom } = panel.getBoundingClientRect();
      const outside = ({ x, y }) => x < left - 1 || x > right + 1 || y < top - 1 || y > bottom + 1;
      const texts = [...panel.querySelectorAll("g.text")]
        .filter((text) => text.getBBox().width > 0)
        .map((text) => ({ words: text.textContent.replace(/\s+/g, " ").trim(), box: this.corners(text) }));
      texts.forEach(({ words, box }, i) => {
        if (box.some(outside)) clipped.push(words);
        for (const other of texts.slice(0, i))
          if (this.overlap(box, other.box)) overlapping.push(`${other.words} | ${words}`);
      });
    }
    return { clipped, overlapping };
  },

  // Where the sliders start, and every combination of their ends.
  startAndCorners(figure) {
    const sliders = [...figure.querySelectorAll("input[type=range]")];
    const ends = sliders.reduce((all, s) => all.flatMap((at) => [[...at, s.min], [...at, s.max]]), [[]]);
    return sliders.length ? [sliders.map((slider) => slider.defaultValue), ...ends] : [[]];
  },

  moveSliders(figure, position) {
    figure.querySelectorAll("input[type=range]").forEach((slider, i) => {
      slider.value = position[i];
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    });
  },

  // A formula is drawn for the eye, and is MathML for a screen reader.
  mathsFaults() {
    return [...document.querySelectorAll(".bd-article .math")]
      .filter((formula) => !formula.querySelector("mjx-math[aria-hidden] + math > *"))
      .map((formula) => `not typeset: ${formula.textContent}`);
  },

  // Punctuation that has begun a line, away from the formula before it.
  strandedPunctuation() {
    return [...document.querySelectorAll(".bd-article span.math")].flatMap((formula) => {
      const next = formula.nextSibling ?? formula.parentNode.nextSibling;
      if (!(next instanceof Text && /^[,.;:?)]/.test(next.data) && formula.checkVisibility())) return [];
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
      (box) => /auto|scroll/.test(getComputedStyle(box).overflowX) && box.scrollWidth > box.clientWidth,
    );
  },

  scrollingFaults() {
    return this.scrollingBoxes().flatMap((box) => {
      const name = `${box.localName}.${box.className}: ${box.textContent.slice(0, 60)}`;
      const shaded = getComputedStyle(box).backgroundAttachment.includes("local");
      const focusable = box.matches("textarea, [tabindex='0']");
      return [...(shaded ? [] : [`no shadow on ${name}`]), ...(focusable ? [] : [`no tab stop on ${name}`])];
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
      const faults = [...unfit.map((formula) => formula.parentNode), ...scrolling.filter((inner) => box.contains(inner))];
      return [...new Set(faults)].map((fault) => fault.textContent);
    });
  },

  prose() {
    const article = document.querySelector(".bd-article, .bd-search-container").cloneNode(true);
    for (const other of article.querySelectorAll("pre, code, script, style, svg, .math")) other.remove();
    return article.textContent;
  },

  // For each figure, how bright its ink and the background behind it are, from 0 to 1.
  figureBrightness() {
    const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
    const brightness = (colour) => channels(colour).slice(0, 3).reduce((a, b) => a + b) / 765;
    const behind = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return (channels(colour)[3] ?? 1) === 1 ? colour : behind(element.parentElement);
    };
    return [...document.querySelectorAll(".panels > svg")].map((panel) =>
      [getComputedStyle(panel).color, behind(panel)].map(brightness),
    );
  },

  sidewaysScroll() {
    const root = document.documentElement;
    return root.scrollWidth - root.clientWidth;
  },

  unfold() {
    for (const fold of document.querySelectorAll("details.fold")) fold.open = true;
  },

  // Also the hidden code, and the explanations of the questions.
  async withAllShown(probe) {
    const folds = [...document.querySelectorAll(".bd-article details:not([open])")];
    const options = [...document.querySelectorAll(".question .option:not(.explained)")];
    const show = (shown) => {
      for (const fold of folds) fold.open = shown;
      for (const option of options) option.classList.toggle("explained", shown);
    };
    show(true);
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const found = this[probe]();
    show(false);
    return found;
  },
};
