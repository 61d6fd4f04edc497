// Make one move in each frame, and return the milliseconds of each.
(() => {
  // The move is made at the start of a frame, as the browser does with real input. A message
  // posted from there arrives once that frame's style, layout and paint are done.
  const timed = (move) =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const start = performance.now();
        move();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - start);
        port2.postMessage(null);
      }),
    );

  async function timeAll(moves) {
    const paths = [...document.querySelectorAll(".playground path:is(.curve, .contours, .now)")];
    const picture = () => paths.map((path) => path.getAttribute("d")).join();
    const times = [];
    for (const move of moves) {
      const before = picture();
      const milliseconds = await timed(move);
      if (picture() !== before) times.push(milliseconds);
    }
    if (times.length < 0.9 * moves.length) throw new Error("many moves changed nothing");
    return times;
  }

  // The mouse's button is already down on a handle of the plot.
  window.timeDrag = (plot, places) =>
    timeAll(
      places.map(([clientX, clientY]) => () => {
        const where = { clientX, clientY, pointerId: 1, pointerType: "mouse", bubbles: true };
        plot.dispatchEvent(new PointerEvent("pointermove", where));
      }),
    );

  window.timeSlider = (slider, count) =>
    timeAll(
      Array.from({ length: count }, () => () => {
        slider.value = (slider.valueAsNumber + 1) % (Number(slider.max) + 1);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    );
})();
