// Makes a link to a section scroll to it in JupyterLab.
//
// JupyterLab looks for a heading by an attribute that jupyterlab-myst does not set, and looks before
// a newly opened page is rendered. For a Markdown file it leaves scrolling to jupyterlab-myst, which
// does none. No setting changes this. JupyterLab loads this file when JUPYTER_PATH has book/_lab.

(() => {
  const PAUSE_MS = 100;

  /**
   * The anchor that the book's links use for a heading, by MyST-Parser's rule.
   * @param {string} title
   */
  const anchorOf = (title) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-");

  /**
   * A heading, or else an equation or an exercise.
   * @param {Lab.Document} page
   * @param {string} anchor
   */
  const findTarget = (page, anchor) =>
    [...page.node.querySelectorAll(".myst :is(h1, h2, h3)")].find(
      (heading) => anchorOf(heading.textContent) === anchor,
    ) ?? page.node.querySelector(`.myst [id="${CSS.escape(anchor)}"]`);

  /**
   * A notebook renders its cells in order and at leisure, which can take many seconds. It has no
   * public way to put one first.
   * @param {Lab.Document} page
   * @param {string} anchor
   */
  function renderCell({ content }, anchor) {
    const cells = content.widgets ?? [];
    const cell = cells.find(({ model }) => {
      const titles = model.sharedModel.getSource().match(/(?<=^#+ ).+/gm) ?? [];
      return model.type === "markdown" && titles.map(anchorOf).includes(anchor);
    });
    if (cell?.isPlaceholder()) content._updateForDeferMode(cell, cells.indexOf(cell));
  }

  let journey = 0;

  /**
   * Keep the target at the top while the page renders around it, until the reader takes over.
   * @param {Lab.Document} page
   * @param {string} anchor
   */
  async function follow(page, anchor) {
    const mine = ++journey;
    await Promise.all([page.revealed, page.context?.ready]);
    if (!findTarget(page, anchor)) renderCell(page, anchor);
    let top;
    while (mine === journey && page.isVisible) {
      const target = findTarget(page, anchor);
      if (target && target.getBoundingClientRect().top !== top) {
        target.scrollIntoView();
        top = target.getBoundingClientRect().top;
      }
      // Cells are rendered only while the browser is idle, so looking at every frame delays them.
      await new Promise((done) => setTimeout(done, PAUSE_MS));
    }
  }

  /** @param {Lab.Application} app */
  function activate(app) {
    app.commands.commandExecuted.connect(async (_, { id, args, result }) => {
      if (id !== "rendermime:handle-local-link" || !args.id) return;
      await result;
      const page = [...app.shell.widgets("main")].find(
        (page) => page.isVisible && page.context?.path === args.path,
      );
      if (page) follow(page, decodeURIComponent(args.id.slice(1)));
    });

    // A link within a page runs no command. jupyterlab-myst would focus its target, which puts
    // that cell in edit mode and blanks it.
    /** @param {MouseEvent} click */
    const followWithinPage = (click) => {
      const link = click.target instanceof Element && click.target.closest(".myst a[href^='#']");
      if (!(link instanceof HTMLAnchorElement)) return;
      const page = [...app.shell.widgets("main")].find((page) => page.node.contains(link));
      if (!page) return;
      click.preventDefault();
      click.stopPropagation();
      follow(page, decodeURIComponent(link.hash.slice(1)));
    };
    addEventListener("click", followWithinPage, { capture: true });

    for (const event of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(event, () => journey++, { capture: true, passive: true });
    }
  }

  // What JupyterLab expects of a built extension. With no imports, there is nothing to build.
  const plugin = { id: "section-links:plugin", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["section-links"] = { init() {}, get: async () => () => plugin };
})();
