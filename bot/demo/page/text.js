// Turns Telegram's HTML into elements. It is parsed apart from the page, and only known tags are built anew.

import { element } from "./dom.js";

const TAGS = {
  b: "b", strong: "b", i: "i", em: "i", u: "u", ins: "u", s: "s", strike: "s", del: "s",
  code: "code", pre: "pre", blockquote: "blockquote",
};
const TAPPABLE = /((?:https?:\/\/|\bt\.me\/)[^\s]*[^\s.,;:!?)»”]|(?<!\S)\/[A-Za-z]\w*(?:@\w+)?)/;

/** `follow` gets the address or the command that was tapped. No link has an href, so none can navigate. */
export function formatted(html, follow) {
  const link = (target, ...children) => {
    const onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), follow(target));
    return element("a", { role: "link", tabIndex: 0, onclick: () => follow(target), onkeydown }, ...children);
  };
  const copy = (node, plain) => {
    if (node.nodeType === Node.TEXT_NODE) {
      return plain ? [node.data] : node.data.split(TAPPABLE).map((part, n) => (n % 2 ? link(part, part) : part));
    }
    const tag = node.localName;
    const children = [...node.childNodes].flatMap((child) => copy(child, plain || tag === "a"));
    if (tag === "a") return [link(node.getAttribute("href") ?? node.textContent, ...children)];
    return Object.hasOwn(TAGS, tag) ? [element(TAGS[tag], {}, ...children)] : children;
  };
  return copy(new DOMParser().parseFromString(`<body>${html}`, "text/html").body, false);
}
