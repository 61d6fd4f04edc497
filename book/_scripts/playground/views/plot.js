// A pair of axes in an SVG, drawn in screen pixels so that lettering keeps its size.

import { setText } from "#book/dom.js";
import { clamp } from "#book/playground/maths/matrix.js";

/** @import { Point } from "#book/playground/maths/problem.js" */

/**
 * @typedef {object} Axis
 * @property {[number, number]} limits
 * @property {[number, string][]} ticks
 * @property {string} label
 * @property {boolean} [grid]
 */

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

export class Plot {
  /** @type {Map<string, SVGElement>} */
  shapes = new Map();
  /** Remembered, since asking for it forces a layout. @type {Point | null} */
  size = null;
  layout = "";
  em = 16;
  area = { left: 0, top: 0, width: 1, height: 1 };
  limits = [
    [0, 1],
    [0, 1],
  ];

  /**
   * @param {HTMLElement} box
   * @param {string[]} layers The class of each path, from the back to the front.
   */
  constructor(box, layers) {
    this.box = box;
    const svg = add(box, "svg", { "aria-hidden": "true" });
    this.axes = add(svg, "g", { class: "axes" });
    const clip = `${box.id}-area`;
    this.clip = add(add(svg, "clipPath", { id: clip }), "rect");
    const clipped = add(svg, "g", { "clip-path": `url(#${clip})` });
    for (const name of layers)
      this.shapes.set(name, add(name.startsWith("mark ") ? svg : clipped, "path", { class: name }));
    this.labels = add(svg, "g", { class: "labels" });
    new ResizeObserver(() => {
      this.size = null;
      box.dispatchEvent(new Event("plotresize", { bubbles: true }));
    }).observe(box);
  }

  /**
   * Draw the axes, if they or the size have changed. With `square`, the area is as wide as high.
   * @param {Axis} x
   * @param {Axis} y
   */
  frame(x, y, square = false) {
    this.size ??= [this.box.clientWidth, this.box.clientHeight];
    const [clientWidth, clientHeight] = this.size;
    const layout = JSON.stringify([clientWidth, clientHeight, x, y]);
    if (layout === this.layout) return;
    this.layout = layout;
    this.limits = [x.limits, y.limits];
    this.em = Number.parseFloat(getComputedStyle(this.box).fontSize);
    const { em, axes } = this;
    let [left, width, height] = [3.2 * em, clientWidth - 4.4 * em, clientHeight - 3.2 * em];
    if (square) {
      left += Math.max(0, width - height) / 2;
      width = height = Math.min(width, height);
    }
    const top = 0.5 * em;
    const bottom = top + height;
    this.area = { left, top, width, height };
    for (const [name, value] of Object.entries({ x: left, y: top, width, height }))
      this.clip.setAttribute(name, String(Math.max(0, value)));

    axes.replaceChildren();
    for (const [value, text] of x.ticks) {
      const [at] = this.toPixels([value, 0]);
      if (x.grid) add(axes, "path", { class: "grid", d: `M${at} ${top}V${bottom}` });
      add(axes, "path", { d: `M${at} ${bottom}v4` });
      add(axes, "text", { x: at, y: bottom + 1.25 * em }, text);
    }
    for (const [value, text] of y.ticks) {
      const [, at] = this.toPixels([0, value]);
      if (y.grid) add(axes, "path", { class: "grid", d: `M${left} ${at}h${width}` });
      add(axes, "path", { d: `M${left} ${at}h-4` });
      add(axes, "text", { class: "beside", x: left - 6, y: at + 0.33 * em }, text);
    }
    add(axes, "path", { d: `M${left} ${top}V${bottom}h${width}` });
    add(axes, "text", { x: left + width / 2, y: bottom + 2.4 * em }, x.label);
    add(
      axes,
      "text",
      { transform: `translate(${left - 2.4 * em} ${top + height / 2}) rotate(-90)` },
      y.label,
    );
  }

  /** @type {(point: Point) => Point} */
  toPixels([x, y]) {
    const { left, top, width, height } = this.area;
    const [[x0, x1], [y0, y1]] = this.limits;
    return [left + (width * (x - x0)) / (x1 - x0), top + (height * (y1 - y)) / (y1 - y0)];
  }

  /** @type {(pixels: Point) => Point} */
  fromPixels([across, down]) {
    const { left, top, width, height } = this.area;
    const [[x0, x1], [y0, y1]] = this.limits;
    return [x0 + ((across - left) / width) * (x1 - x0), y1 - ((down - top) / height) * (y1 - y0)];
  }

  /** @type {(point: Point) => boolean} */
  holds(point) {
    return point.every((value, i) => value >= this.limits[i][0] && value <= this.limits[i][1]);
  }

  /** A wild fit reaches 10⁴⁰, which no renderer takes. @param {Point} point */
  place(point) {
    const [across, down] = this.toPixels(point);
    return `${Math.round(10 * across) / 10} ${Math.round(10 * clamp(down, -1e5, 1e5)) / 10}`;
  }

  /** A line through the points, with a gap at each null. @param {(Point | null)[]} points */
  line(points) {
    return points
      .map((point, i) => (point ? `${points[i - 1] ? "L" : "M"}${this.place(point)}` : ""))
      .join("");
  }

  /** @type {(points: Point[], radiusInEm: number) => string} */
  dots(points, radiusInEm) {
    const r = Number((radiusInEm * this.em).toFixed(1));
    const circle = `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    return points.map((point) => `M${this.place(point)}${circle}`).join("");
  }

  /** Give each named layer its outline. @param {Record<string, string>} outlines */
  draw(outlines) {
    for (const [name, outline] of Object.entries(outlines)) {
      const shape = this.shapes.get(name);
      if (shape?.getAttribute("d") !== outline) shape?.setAttribute("d", outline);
    }
  }

  /** @param {[Point, string][]} labels Each is written above its point. */
  write(labels) {
    labels.forEach(([point, text], i) => {
      const label = this.labels.children[i] ?? add(this.labels, "text");
      label.setAttribute("transform", `translate(${this.place(point)}) translate(0 ${-this.em})`);
      setText(label, text);
    });
  }
}
