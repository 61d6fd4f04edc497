// Swaps the pieces of a picture. lib/notebook/static_figure.py stores each distinct piece once,
// and for each position of the controls a frame: the list of the pieces in each panel.

/**
 * A function that shows a frame, changing only the pieces that differ.
 * @param {SVGGElement[]} panels
 * @param {number[][]} shown The frame in the page now. Its pieces are stored nowhere else.
 * @param {string[]} fragments The markup of every other piece.
 */
export function frameSwapper(panels, shown, fragments) {
  /** @type {Map<number, Node>} */
  const nodes = new Map(
    shown.flatMap((pieces, p) => pieces.map((piece, i) => [piece, panels[p].children[i]])),
  );

  /** @param {number} piece */
  function nodeFor(piece) {
    let node = nodes.get(piece);
    if (!node) {
      const holder = document.createElementNS("http://www.w3.org/2000/svg", "g");
      holder.innerHTML = fragments[piece];
      node = holder.children[0];
      nodes.set(piece, node);
    }
    return node.cloneNode(true);
  }

  return (/** @type {number[][]} */ wanted) => {
    panels.forEach((panel, p) => {
      wanted[p].forEach((piece, i) => {
        if (i >= shown[p].length) panel.append(nodeFor(piece));
        else if (piece !== shown[p][i]) panel.children[i].replaceWith(nodeFor(piece));
      });
      while (panel.children.length > wanted[p].length) panel.lastChild?.remove();
    });
    shown = wanted;
  };
}
