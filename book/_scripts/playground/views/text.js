// Changes an element's text in place. Setting textContent replaces a node, after which the theme's
// :has() rules make the browser restyle the whole page: many times the cost of a redraw.

/** @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.nodeValue !== text) node.nodeValue = text;
}
