// A chat's messages: edited in place, scrolled to the newest, and walked with the arrow keys.

import { written } from "./demo.js";
import { element, redraw } from "./dom.js";
import { drawMessage } from "./message.js";

export class Log {
  constructor(node, pane) {
    Object.assign(this, { node, pane, items: new Map() });
    node.addEventListener("focusin", (event) => this.makeCurrent(event.target.closest(".message")));
    node.addEventListener("keydown", (event) => this.walk(event));
  }

  clear() {
    this.items.clear();
    this.node.replaceChildren();
  }

  draw(messages) {
    const byId = new Map(messages.flatMap((message) => message.pages.map((id) => [id, message])));
    const focused = this.node.contains(document.activeElement) && document.activeElement;
    const home = focused && focused.closest(".message");
    for (const [id, item] of this.items) {
      if (!byId.has(id)) item.remove(), this.items.delete(id);
    }
    let day;
    for (const message of messages) {
      const item = this.items.get(message.id) ?? this.add(message);
      const original = byId.get(message.replyTo);
      redraw(item, [message, original?.text], () => drawMessage(message, original, this.pane));
      if (item.day !== day) item.dataset.day = day = item.day;
    }
    this.makeCurrent(home?.isConnected ? home : this.node.lastElementChild);
    if (focused && !focused.isConnected) this.refocus(focused.textContent);
  }

  add(message) {
    const item = element("article", { className: "message" });
    item.classList.toggle("own", message.author.id === this.pane.person.id);
    item.day = written(message.date, { weekday: "long", day: "numeric", month: "long" });
    this.items.set(message.id, item);
    this.node.append(item);
    this.scrollToEnd();
    return item;
  }

  scrollToEnd() {
    this.node.parentElement.scrollTop = 0; // it is laid out from the bottom up
  }

  reveal(id) {
    this.items.get(id)?.focus();
  }

  /** After an edit has taken away the focused button: its namesake, or else its message. */
  refocus(label) {
    const keys = [...(this.current?.querySelectorAll(".key") ?? [])];
    (keys.find((key) => key.textContent === label) ?? this.current)?.focus({ preventScroll: true });
  }

  /** Tab stops in one message only, or getting past a week of cards would take a hundred presses. */
  makeCurrent(current) {
    this.current = current;
    for (const item of this.items.values()) {
      for (const stop of [item, ...item.querySelectorAll("button, a, audio, video")]) stop.tabIndex = item === current ? 0 : -1;
    }
  }

  walk(event) {
    const next = { ArrowUp: this.current?.previousElementSibling, ArrowDown: this.current?.nextElementSibling };
    if (!next[event.key]) return;
    event.preventDefault();
    next[event.key].focus();
  }
}
