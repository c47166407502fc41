// Draws one message: its bubble, and the buttons under it.

import { word, written } from "./demo.js";
import { button, element } from "./dom.js";
import { formatted } from "./text.js";

const fileLabel = (file) => (["photo", "video", "voice"].includes(file.kind) ? word(file.kind) : file.name);

export function quote(message) {
  const [file] = message.files;
  const gist = message.text.split("\n")[0] || (file && fileLabel(file)) || message.contact?.phone_number;
  return [element("b", {}, message.author.name), element("span", {}, gist)];
}

export function drawMessage(message, original, pane) {
  const time = written(message.date, { hour: "2-digit", minute: "2-digit" });
  const isOwn = message.author.id === pane.person.id;
  const marks = [message.silent && "🔕 ", message.edited && `${word("edited")} `];
  const bubble = element(
    "div",
    { className: "bubble" },
    pane.inGroup && !isOwn && element("b", { className: "author" }, message.author.name),
    original && element("p", { className: "quote", onclick: () => pane.log.reveal(original.id) }, ...quote(original)),
    message.files.length > 0 && element("div", { className: "files" }, ...message.files.map(attachment)),
    message.contact && card("👤", message.contact.first_name, message.contact.phone_number),
    message.price && card("💳", money(message.price), word("invoice")),
    message.paid && card("✅", money(message.paid), word("paid")),
    element("span", { className: "text" }, ...formatted(message.html, (target) => pane.follow(target))),
    element("time", { title: message.silent ? word("silent") : "" }, ...marks, time),
    sideButton("↩\uFE0E", "reply", () => pane.composer.replyTo(message, true)),
    isOwn && message.text && !message.files.length && sideButton("✎", "edit", () => pane.composer.edit(message)),
  );
  return [bubble, ...buttonRows(message.buttons, (key, node) => pane.tap(message, key, node))];
}

export function buttonRows(rows, tapped) {
  const draw = (key) => {
    const className = ["key", key.style, key.url && "leaves"].filter(Boolean).join(" ");
    return button(key.text, (event) => tapped(key, event.currentTarget), { className });
  };
  return rows.map((row) => element("div", { className: "row" }, ...row.map(draw)));
}

function sideButton(symbol, name, onclick) {
  return button(symbol, onclick, { className: `side ${name}`, ariaLabel: word(name), title: word(name) });
}

function attachment(file) {
  if (file.kind === "photo") return element("img", { src: file.url, alt: word("photo") });
  const player = { src: file.url, controls: true, preload: "metadata", ariaLabel: fileLabel(file) };
  if (["voice", "audio"].includes(file.kind)) return element("audio", player);
  if (["video", "video_note", "animation"].includes(file.kind)) return element("video", player);
  const size = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "kilobyte" });
  const link = element("a", { href: file.url, download: file.name }, file.name);
  return card("📄", link, size.format(Math.ceil(file.size / 1024)));
}

function money({ amount, currency }) {
  return new Intl.NumberFormat(document.documentElement.lang, { style: "currency", currency }).format(amount);
}

function card(symbol, title, detail) {
  const lines = element("div", {}, element("b", {}, title), element("small", {}, detail));
  return element("div", { className: "card" }, element("span", { ariaHidden: "true" }, symbol), lines);
}
