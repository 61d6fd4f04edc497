// Paper gets the light theme, and the solutions that are unfolded unless the reader chooses.

const root = document.documentElement;

/** @param {() => void} restore */
function afterPrinting(restore) {
  addEventListener("afterprint", restore, { once: true });
}

function useLightTheme() {
  const theme = root.dataset.theme;
  root.dataset.theme = "light";
  afterPrinting(() => {
    root.dataset.theme = theme;
  });
}

/** @param {boolean} open */
function printWithSolutions(open) {
  const changed = [...document.querySelectorAll("details")].filter(
    (fold) => fold.matches(".solution") && fold.open !== open,
  );
  for (const fold of changed) fold.open = open;
  // For the questions and the code boxes: see course.css.
  root.dataset.solutions = open ? "with" : "without";
  afterPrinting(() => {
    delete root.dataset.solutions;
    for (const fold of changed) fold.open = !open;
  });
  print();
}

export function start() {
  addEventListener("beforeprint", useLightTheme);
  addEventListener("print-with-solutions", () => printWithSolutions(true));
  addEventListener("print-without-solutions", () => printWithSolutions(false));
}
