// Measurements of Chinese text, which the tests add to those of probes.js.
Object.assign(window.probes, {
  // The text that is drawn, and the formulas among it, in order.
  pieces() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ALL, (node) => {
      if (node instanceof Text)
        return node.data.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
      if (!(node instanceof Element) || node.matches("svg, math, mjx-math *, script, style"))
        return NodeFilter.FILTER_REJECT;
      return node.localName === "mjx-math" ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
    });
    const found = [];
    while (walker.nextNode()) found.push(walker.currentNode);
    return found.filter((node) => node.parentElement.checkVisibility());
  },

  // Closing marks that begin a line, and opening marks that end one.
  strandedMarks() {
    const pieces = this.pieces();
    const block = (node) => node.parentElement.closest("p, li, td, th, dt, dd, div, h1, h2, h3");
    const box = (node, at) => {
      if (!(node instanceof Text)) return [...node.children].at(at).getBoundingClientRect();
      const range = new Range();
      const start = at < 0 ? node.data.trimEnd().length - 1 : at;
      range.setStart(node, start);
      range.setEnd(node, start + 1);
      return [...range.getClientRects()].at(-1);
    };
    const beside = (i, at, side) => {
      const [node, next] = [pieces[i], pieces[i + side]];
      if (node.data[at + side]) return box(node, at + side);
      return next && block(next) === block(node) ? box(next, side < 0 ? -1 : 0) : undefined;
    };
    const broken = (first, second) =>
      first && second && second.top > first.top && second.right < first.right - 5;
    return pieces.flatMap((node, i) =>
      [...(node.data ?? "").matchAll(/([，。、；：？！）”])|[（“]/g)]
        .filter(({ index, 1: closing }) =>
          closing
            ? broken(beside(i, index, -1), box(node, index))
            : broken(box(node, index), beside(i, index, +1)),
        )
        .map(({ index }) => node.data.slice(Math.max(index - 8, 0), index + 9)),
    );
  },

  // Chinese whose styles leave out the site's fonts, or would slant it.
  misstyled() {
    const labels = [...document.querySelectorAll("svg text")].map(
      (text) => text.firstChild ?? text,
    );
    return [...this.pieces(), ...labels]
      .filter((node) => /\p{Script=Han}/u.test(node.data ?? ""))
      .filter((node) => {
        const style = getComputedStyle(node.parentElement);
        const slanted = style.fontStyle !== "normal" && style.fontSynthesisStyle !== "none";
        return (
          slanted ||
          style.letterSpacing !== "normal" ||
          !/^"Book Marks".*"Book Chinese"/.test(style.fontFamily)
        );
      })
      .map((node) => node.data);
  },

  // Cells and the labels of controls whose lines hold fewer than three characters.
  squeezed() {
    const places = ".bd-article :is(td, th, label, button, .slider > span, output)";
    return [...document.querySelectorAll(places)]
      .filter((place) => /\p{Script=Han}/u.test(place.textContent) && place.checkVisibility())
      .filter((place) => {
        const range = new Range();
        range.selectNodeContents(place);
        const { width, height } = range.getBoundingClientRect();
        const size = Number.parseFloat(getComputedStyle(place).fontSize);
        return width < 2.9 * size && height > 2.2 * size;
      })
      .map((place) => place.textContent);
  },

  brokenFonts() {
    return [...document.fonts]
      .filter(({ status }) => status === "error")
      .map(({ family }) => family);
  },

  // Icons and symbols of formulas that have lost their rule.
  blankSymbols() {
    const symbols = document.querySelectorAll("i[class*='fa-'], mjx-c[class*='mjx-c']");
    const kinds = new Map([...symbols].map((symbol) => [symbol.className, symbol]));
    return [...kinds.keys()].filter(
      (kind) => getComputedStyle(kinds.get(kind), "::before").content === "none",
    );
  },
});
