// Where the reader is in a page, in terms that hold in both editions: they have the same sections,
// with the same blocks in the same order.

/**
 * @typedef {object} Place
 * @property {string} section Its id.
 * @property {number} block Counted from the section's heading, which is 0.
 * @property {number} share How much of the block's height has been read.
 */

// What is inside these can differ with the edition, or with what the reader has done.
const WHOLES = "figure, .playground, .code-box, form, .output, tr";
const BLOCKS = `h1, h2, h3, h4, p, pre, dt, summary, div.math, ${WHOLES}`;
// From the top of the window. It crosses a heading that a link has led to, just below the header.
const READING_LINE_PX = 80;

/** @param {Element} section */
export const blocksOf = (section) =>
  [...section.querySelectorAll(BLOCKS)].filter(
    (block) => !block.parentElement?.closest(`${WHOLES}, summary, .edition-notice`),
  );

/** @param {Element} block */
const isFolded = (block) =>
  (block.matches("summary") ? block.parentElement : block)?.parentElement?.closest(
    "details:not([open])",
  );

/**
 * Null at the top of a page, and on a page that has no sections. `anchor` is the id of the figure,
 * or else the section, for an address that is passed on.
 * @returns {Place & { anchor: string } | null}
 */
export function currentPlace() {
  const page = document.querySelector(".bd-article > section");
  if (!page || scrollY === 0) return null;
  const shown = blocksOf(page).filter((block) => !isFolded(block) && block.clientHeight);
  const block =
    shown.find((each) => each.getBoundingClientRect().bottom > READING_LINE_PX) ?? shown.at(-1);
  const section = block?.closest("section[id]");
  if (!block || !section) return null;
  const { top, height } = block.getBoundingClientRect();
  return {
    section: section.id,
    block: blocksOf(section).indexOf(block),
    share: (READING_LINE_PX - top) / height,
    anchor: (block.matches("figure") && block.id) || section.id,
  };
}

/** A place that this page lacks is passed over. @param {Place} place */
export function goTo({ section, block, share }) {
  const within = document.getElementById(section);
  const target = within && blocksOf(within)[block];
  if (!target || !Number.isFinite(share)) return;
  for (let fold = isFolded(target); fold; fold = isFolded(target)) fold.toggleAttribute("open");
  const { top, height } = target.getBoundingClientRect();
  scrollBy({ top: top + share * height - READING_LINE_PX, behavior: "instant" });
}
