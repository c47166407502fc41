// One phone on the page: a visitor's, or the staff's, which changes hands and has two chats.

import { Composer } from "./composer.js";
import { demo, post, word } from "./demo.js";
import { ask, button, element, translate } from "./dom.js";
import { Log } from "./log.js";

const TOAST_MS = 4000;

export const titled = (person) => (person.role ? `${person.name}, ${word(person.role)}` : person.name);

export class Pane {
  /** `page` has `show(pane)` and `openLink(address, pane, askWho)`. */
  constructor(people, page) {
    this.node = document.querySelector("#pane").content.firstElementChild.cloneNode(true);
    this.isStaff = people.length > 1;
    Object.assign(this, { people, page, person: people[0], inGroup: this.isStaff && !demo.frame.ownerLink });
    this.log = new Log(this.find(".log"), this);
    this.composer = new Composer(this);
    this.read = new Map(Object.entries(demo.frame.chats).map(([id, chat]) => [+id, chat.messages.at(-1)?.id ?? 0]));
    this.prompted = new Map(this.read);

    const name = this.isStaff ? word("staff") : this.person.name;
    this.tab = button(name, () => page.show(this));
    this.node.ariaLabel = name;
    this.node.classList.toggle("staff", this.isStaff);
    translate(this.node, demo.frame.words);

    const select = this.find("select");
    select.append(...people.map((person) => element("option", { value: person.id }, titled(person))));
    select.onchange = () => this.enter(people[select.selectedIndex], this.inGroup);
    this.find("[data-room=group]").onclick = () => this.enter(this.person, true);
    this.find("[data-room=private]").onclick = () => this.enter(this.person, false);
  }

  find(selector) {
    return this.node.querySelector(selector);
  }

  get chatId() {
    return this.inGroup ? demo.frame.group : this.person.id;
  }

  enter(person, inGroup) {
    Object.assign(this, { person, inGroup: inGroup && person.inGroup });
    this.find("[data-room=group]").hidden = !person.inGroup;
    this.find("select").value = person.id;
    this.log.clear();
    this.composer.replyTo(null);
    this.page.show(this);
  }

  draw() {
    const chat = demo.frame.chats[this.chatId];
    const title = this.inGroup ? chat.title : this.person.name;
    const role = !this.isStaff && word("visitor");
    this.find("h2").textContent = title;
    this.find(".avatar").textContent = title[0];
    this.find(".title p").textContent = [role, word(this.inGroup ? "in-group" : "with-bot")].filter(Boolean).join(" · ");
    this.log.draw(chat.messages);
    this.composer.draw(chat);
    this.drawEmpty(chat);
    this.drawUnread(chat);
    const prompt = chat.messages.findLast((message) => message.forceReply);
    if (prompt?.id > this.prompted.get(this.chatId)) {
      this.prompted.set(this.chatId, prompt.id);
      this.composer.replyTo(prompt, this.node.contains(document.activeElement));
    }
  }

  drawEmpty(chat) {
    const { ownerLink } = demo.frame;
    const opened = (message) => message.text === `/start ${new URL(ownerLink).searchParams.get("start")}`;
    const isInvited = ownerLink && this.person.role === "owner" && !this.inGroup && !chat.messages.some(opened);
    const start = this.find(".empty button");
    this.find(".empty").hidden = chat.messages.length > 0 && !isInvited;
    this.find(".empty p").hidden = chat.messages.length > 0;
    this.find(".empty p").textContent = word(chat.hasBot ? "empty" : "no-bot");
    start.hidden = this.inGroup;
    start.textContent = word(isInvited ? "owner-link" : "start");
    start.onclick = () => {
      this.composer.input.focus();
      return isInvited ? this.page.openLink(ownerLink, this, false) : this.follow("/start");
    };
  }

  drawUnread(chat) {
    if (this.node.offsetParent) this.read.set(this.chatId, chat.messages.at(-1)?.id ?? 0);
    const unread = (id) => demo.frame.chats[id].messages.filter((message) => message.id > this.read.get(id)).length;
    const counts = { group: this.isStaff && this.person.inGroup ? unread(demo.frame.group) : 0, private: unread(this.person.id) };
    for (const [room, count] of Object.entries(counts)) {
      const tab = this.find(`[data-room=${room}]`);
      tab.dataset.unread = count;
      tab.ariaPressed = this.inGroup === (room === "group");
    }
    this.tab.dataset.unread = counts.group + counts.private;
  }

  async act(act) {
    const { text, alert } = await post("/act", { person: this.person.id, chat: this.chatId, ...act });
    if (text && alert) ask(text, [], word("close"));
    else if (text) this.toast(text);
  }

  async tap(message, key, node) {
    if (key.url) return this.page.openLink(key.url, this, false);
    if (key.copy_text) return navigator.clipboard.writeText(key.copy_text.text).then(() => this.toast(word("copied")));
    node.ariaBusy = true;
    const act = key.pay ? { act: "pay" } : { act: "tap", data: key.callback_data };
    await this.act({ ...act, message: message.id });
    node.ariaBusy = null;
  }

  /** Tap a command or a link in a message's text. Such a link is usually meant to be passed on to someone. */
  follow(target) {
    if (!target.startsWith("/")) return this.page.openLink(target, this, true);
    return this.act({ act: "say", text: this.inGroup && !target.includes("@") ? `${target}@${demo.frame.bot}` : target });
  }

  toast(text) {
    const toast = this.find(".toast");
    toast.textContent = text;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS + 30 * text.length);
  }
}
