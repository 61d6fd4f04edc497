// Step each control of a figure through its positions, and return the milliseconds of each move.
(() => {
  const PATIENCE_MS = 60_000;

  // A message posted from a frame's callback arrives once that frame is laid out and painted.
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
      }),
    );

  async function timed(move) {
    const start = performance.now();
    await move();
    await painted();
    return performance.now() - start;
  }

  async function bringIntoView(figure) {
    for (const fold of document.querySelectorAll("details.fold, .book-solution")) fold.open = true;
    figure.scrollIntoView({ block: "center", behavior: "instant" });
    await painted();
    await painted();
  }

  // Right to the end, then from the beginning: no position comes twice, so none comes from a cache.
  const positionsAfter = (start, last) =>
    Array.from({ length: last }, (_, i) => (start + 1 + i) % (last + 1));

  window.sweepStatic = async (figure) => {
    await bringIntoView(figure);
    const picture = () => figure.querySelector(".panels").innerHTML;
    const first = picture();
    const times = [];
    let changed = false;
    for (const slider of figure.querySelectorAll("input[type=range]"))
      for (const position of positionsAfter(+slider.value, +slider.max)) {
        slider.value = position;
        times.push(await timed(() => slider.dispatchEvent(new Event("input", { bubbles: true }))));
        changed ||= picture() !== first;
      }
    for (const button of figure.querySelectorAll("input[type=radio]:not(:checked)")) {
      times.push(await timed(() => button.click()));
      changed ||= picture() !== first;
    }
    if (!changed) throw new Error("the controls never changed the picture");
    return times;
  };

  function redrawn(figure) {
    const old = figure.querySelector(".panels");
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("the kernel sent no picture")), PATIENCE_MS);
      new MutationObserver((_, observer) => {
        const fresh = figure.querySelector(".panels, pre");
        if (!fresh || fresh === old) return;
        observer.disconnect();
        clearTimeout(timer);
        if (fresh.matches(".panels")) resolve();
        else reject(new Error(`the figure shows ${fresh.textContent}`));
      }).observe(figure, { childList: true, subtree: true });
    });
  }

  window.sweepLab = async (figure) => {
    await bringIntoView(figure);
    const times = [];
    for (const handle of figure.querySelectorAll(".noUi-handle")) {
      const read = (name) => +handle.getAttribute(`aria-value${name}`);
      for (const position of positionsAfter(read("now"), read("max"))) {
        const press = new KeyboardEvent("keydown", { key: position ? "ArrowRight" : "Home" });
        const picture = redrawn(figure);
        times.push(
          await timed(() => {
            handle.dispatchEvent(press);
            return picture;
          }),
        );
        if (read("now") !== position) throw new Error(`the slider missed position ${position}`);
      }
    }
    for (const button of figure.querySelectorAll(".widget-toggle-button:not(.mod-active)")) {
      const picture = redrawn(figure);
      times.push(
        await timed(() => {
          button.click();
          return picture;
        }),
      );
    }
    return times;
  };
})();
