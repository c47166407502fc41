// Builds elements. Text only ever goes in as text nodes.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

/** Redraw a node's children only when what they show has changed, so that focus and selection survive. */
export function redraw(node, source, draw) {
  const drawn = JSON.stringify(source);
  if (node.drawn === drawn) return;
  node.drawn = drawn;
  node.replaceChildren(...draw().filter(Boolean));
}

export function translate(root, words) {
  for (const node of root.querySelectorAll("[data-text]")) node.textContent = words[node.dataset.text];
  for (const node of root.querySelectorAll("[data-label]")) {
    node.ariaLabel = words[node.dataset.label];
    if (node.matches(".icon")) node.title = node.ariaLabel;
    if (node.matches("textarea")) node.placeholder = node.ariaLabel;
  }
}

/** Show a question over the page. Each choice is [label, what it does]. */
export function ask(question, choices, closeLabel) {
  const dialog = document.querySelector("#dialog");
  const choice = ([label, chosen]) => button(label, () => (dialog.close(), chosen?.()));
  dialog.querySelector("p").textContent = question;
  dialog.querySelector(".choices").replaceChildren(...[...choices, [closeLabel]].map(choice));
  dialog.showModal();
}
