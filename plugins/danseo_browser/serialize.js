// One frame's document as HTML, with its shadow trees flattened. The page itself is left as it is.
// Each of the `owners` (frame elements) becomes a comment of `marker` and its index, where that frame's body belongs.
({ owners, marker, bodyOnly }) => {
  const inert = document.implementation.createHTMLDocument();
  const LEFT_OUT = "noscript, meta[charset], meta[http-equiv]";

  const childrenOf = (node) => {
    const slotted = node.assignedNodes ? node.assignedNodes() : [];
    return slotted.length ? slotted : (node.shadowRoot || node).childNodes;
  };

  const shallowCopy = (node) => {
    if (node === document.body && bodyOnly) return inert.createElement("div");
    if (node.localName === "frameset") return inert.createElement(node === document.body ? "body" : "div");
    const copy = inert.importNode(node, node.localName === "template");
    // A frame's links must outlast their move into another document.
    if (bodyOnly && node.localName === "a" && node.href) copy.setAttribute("href", node.href);
    return copy;
  };

  const append = (parent, node) => {
    if (node.nodeType === 3) return parent.append(node.data);
    if (node.nodeType !== 1 || node.matches(LEFT_OUT)) return;
    if (owners.includes(node)) return parent.append(inert.createComment(marker + owners.indexOf(node)));
    const copy = parent.appendChild(shallowCopy(node));
    for (const child of childrenOf(node)) append(copy, child);
  };

  const holder = inert.createElement("div");
  append(holder, bodyOnly ? document.body : document.documentElement);
  return holder.innerHTML;
}
