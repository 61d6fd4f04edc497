// What can be wrong with the slide that is showing, at 1280 × 720.

// In pixels, for the rounding of glyphs and borders.
const SLACK = 2;
const SMALLEST_TEXT = 19;
// A figure's labels are 9 to 10 points high.
const SMALLEST_FIGURE_SCALE = 1.25;

function sticksOut(element, frame) {
  const box = element.getBoundingClientRect();
  const excess = Math.max(
    frame.left - box.left,
    box.right - frame.right,
    frame.top - box.top,
    box.bottom - frame.bottom,
  );
  return box.width > 0 && box.height > 0 && excess > SLACK ? Math.round(excess) : 0;
}

function overflowing(parent, selector, frame) {
  const worst = [...parent.querySelectorAll(selector)]
    .map((element) => ({ element, excess: sticksOut(element, frame) }))
    .sort((a, b) => b.excess - a.excess)[0];
  return worst?.excess ? [`<${worst.element.localName}> overflows by ${worst.excess} px`] : [];
}

window.slideFaults = () => {
  const sheet = document.querySelector("section.present > .sheet");
  const window = new DOMRect(0, 0, innerWidth, innerHeight);
  const faults = overflowing(sheet, ":scope > *, :is(header, footer) > *", window);
  const body = sheet.querySelector(".body");
  if (!body) return faults;
  // The insides of pictures are clipped, and those of formulas have invisible struts.
  const drawn = ":not(svg *, mjx-math *, math, math *, span.math *, .unbroken, span.math), mjx-run";
  faults.push(...overflowing(body, drawn, body.getBoundingClientRect()));
  for (const box of body.querySelectorAll(".words, div.math > mjx-container, .controls"))
    if (box.scrollWidth > box.clientWidth + SLACK) faults.push(`<${box.localName}> is too wide`);
  for (const text of body.querySelectorAll("p, li, td, pre, label"))
    if (Number.parseFloat(getComputedStyle(text).fontSize) < SMALLEST_TEXT)
      faults.push(`<${text.localName}> is too small to read`);
  const panel = body.querySelector(".panels > svg");
  const scale = panel && panel.getBoundingClientRect().width / panel.viewBox.baseVal.width;
  if (panel && scale < SMALLEST_FIGURE_SCALE)
    faults.push(`the figure is squeezed to ${scale.toFixed(2)} px a point`);
  return faults;
};
