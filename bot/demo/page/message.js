// Draws one message: its bubble, and the buttons under it.

import { word, written } from "./demo.js";
import { button, element } from "./dom.js";
import { formatted } from "./text.js";

export function quote(message) {
  const gist = message.text.split("\n")[0] || message.file?.name || message.contact?.phone_number;
  return [element("b", {}, message.author.name), element("span", {}, gist)];
}

export function drawMessage(message, original, pane) {
  const time = written(message.date, { hour: "2-digit", minute: "2-digit" });
  const bubble = element(
    "div",
    { className: "bubble" },
    pane.inGroup && message.author.id !== pane.person.id && element("b", { className: "author" }, message.author.name),
    original && element("p", { className: "quote", onclick: () => pane.log.reveal(original.id) }, ...quote(original)),
    message.file && attachment(message.file),
    message.contact && card("👤", message.contact.first_name, message.contact.phone_number),
    element("span", { className: "text" }, ...formatted(message.html, (target) => pane.follow(target))),
    element("time", { title: message.silent ? word("silent") : "" }, message.silent && "🔕 ", time),
    button("↩\uFE0E", () => pane.composer.replyTo(message, true), {
      className: "reply", ariaLabel: word("reply"), title: word("reply"),
    }),
  );
  return [bubble, ...buttonRows(message.buttons, (key, node) => pane.tap(message, key, node))];
}

export function buttonRows(rows, tapped) {
  const draw = (key) => {
    const className = ["key", key.style, key.url && "leaves"].filter(Boolean).join(" ");
    return button(key.text, (event) => tapped(key, event.currentTarget), { className, disabled: !!key.disabled });
  };
  return rows.map((row) => element("div", { className: "row" }, ...row.map(draw)));
}

function attachment(file) {
  if (file.kind === "photo") return element("img", { src: file.url, alt: word("photo") });
  const size = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "kilobyte" });
  const link = element("a", { href: file.url, download: file.name }, file.name);
  return card("📄", link, size.format(Math.ceil(file.size / 1024)));
}

function card(symbol, title, detail) {
  const lines = element("div", {}, element("b", {}, title), element("small", {}, detail));
  return element("div", { className: "card" }, element("span", { ariaHidden: "true" }, symbol), lines);
}
