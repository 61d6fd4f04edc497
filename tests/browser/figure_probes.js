// Measurements that the browser tests take of figures.
window.figureProbes = {
  // The corners of a text's ink on screen. Its box is taller than its letters, so it is trimmed.
  corners(text) {
    const { x, y, width, height } = text.getBBox();
    const trim = Math.min(0.22 * height, 2.5);
    const [left, right, top, bottom] = [x + 0.5, x + width - 0.5, y + trim, y + height - trim];
    return [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ].map(([x, y]) => new DOMPoint(x, y).matrixTransform(text.getScreenCTM()));
  },

  // Two rectangles overlap unless the direction of some edge separates them.
  overlap(a, b) {
    return [
      [a[0], a[1]],
      [a[1], a[2]],
      [b[0], b[1]],
      [b[1], b[2]],
    ].every(([from, to]) => {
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
        .map((text) => ({
          words: text.textContent.replace(/\s+/g, " ").trim(),
          box: this.corners(text),
        }));
      texts.forEach(({ words, box }, i) => {
        if (box.some(outside)) clipped.push(words);
        for (const other of texts.slice(0, i))
          if (this.overlap(box, other.box)) overlapping.push(`${other.words} | ${words}`);
      });
    }
    return { clipped, overlapping };
  },

  // Where the controls start; then every combination of each slider's ends and each button.
  startAndCorners(figure) {
    const rows = [...figure.querySelectorAll(".slider, .choice")];
    const start = rows.map((row) => +row.querySelector("[type=range], [checked]").defaultValue);
    const stops = rows.map((row) =>
      row.matches(".slider")
        ? [0, +row.querySelector("input").max]
        : [...row.querySelectorAll("input").keys()],
    );
    const corners = stops.reduce(
      (all, own) => all.flatMap((at) => own.map((i) => [...at, i])),
      [[]],
    );
    return rows.length ? [start, ...corners] : [[]];
  },

  moveControls(figure, position) {
    figure.querySelectorAll(".slider, .choice").forEach((row, i) => {
      const inputs = row.querySelectorAll("input");
      if (row.matches(".slider")) inputs[0].value = position[i];
      else inputs[position[i]].checked = true;
      inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
    });
  },

  // The height of the controls, if they float over the picture as it scrolls.
  heightCovered(figure) {
    const controls = figure.querySelector(".controls");
    return getComputedStyle(controls).position === "sticky" ? controls.offsetHeight : 0;
  },

  // For each figure, how bright its ink and the background behind it are, from 0 to 1.
  figureBrightness() {
    const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
    const brightness = (colour) =>
      channels(colour)
        .slice(0, 3)
        .reduce((a, b) => a + b) / 765;
    const behind = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return (channels(colour)[3] ?? 1) === 1 ? colour : behind(element.parentElement);
    };
    return [...document.querySelectorAll(".panels > svg")].map((panel) =>
      [getComputedStyle(panel).color, behind(panel)].map(brightness),
    );
  },
};
