// Makes an element's content match new HTML, and touches only what differs. A card is costly to
// build, so one that stays keeps its nodes.

const kindOf = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.card} ${node.name}`;

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    // A fold stays as the reader has left it.
    if (!from.hasAttribute(name) && name !== "open") to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value && name !== "open") to.setAttribute(name, value);
  }
}

function update(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType === Node.TEXT_NODE) {
    node.data = wanted.data;
  } else {
    copyAttributes(wanted, node);
    updateChildren(node, wanted);
  }
}

function updateChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    const index = spare.findIndex((node) => kindOf(node) === kindOf(child));
    if (index < 0) return child;
    const [node] = spare.splice(index, 1);
    update(node, child);
    return node;
  });
  for (const node of spare) node.remove();
  children.forEach((child, index) => {
    const there = parent.childNodes[index] ?? null;
    if (child !== there) parent.insertBefore(child, there);
  });
}

export function redraw(element, html) {
  updateChildren(element, Object.assign(document.createElement("template"), { innerHTML: html }).content);
}
