// The foot of a chat: typing, replying, editing, the command menu, attachments and the reply keyboard.

import { word } from "./demo.js";
import { button, element, redraw } from "./dom.js";
import { buttonRows, quote } from "./message.js";
import { sampleReceipt } from "./receipt.js";
import { sampleVoice } from "./voice.js";

const FILE_LIMIT = 20 * 1024 * 1024;
const ALBUM_LIMIT = 10;
const ACCEPTED = { photo: "image/*", video: "video/*", document: "" };

export class Composer {
  constructor(pane) {
    const find = (selector) => pane.node.querySelector(selector);
    Object.assign(this, { pane, find, input: find("textarea"), picker: find("[type=file]"), original: null });
    find("form").onsubmit = (event) => {
      event.preventDefault();
      if (!this.input.value.trim()) return;
      if (this.editing) this.saveEdit();
      else this.say(this.takeText());
    };
    this.input.onkeydown = (event) => {
      if (event.key === "Escape") this.replyTo(null);
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      find("form").requestSubmit();
    };
    find(".replying button").onclick = () => this.replyTo(null, true);
    for (const choice of pane.node.querySelectorAll("[data-attach]")) {
      choice.onclick = () => this.attach(choice.dataset.attach);
    }
    for (const menu of pane.node.querySelectorAll("details")) closeLikeAMenu(menu);
  }

  draw({ commands, keyboard }) {
    const command = ([name, description]) =>
      button(element("span", {}, element("b", {}, `/${name}`), " ", description), () => this.pane.follow(`/${name}`));
    redraw(this.find(".commands .popup"), commands, () => Object.entries(commands).map(command));
    this.find(".commands").hidden = !Object.keys(commands).length;
    this.find("[data-attach=contact]").hidden = this.pane.inGroup;
    const tapped = (key) => {
      this.input.focus({ preventScroll: true }); // the keyboard is about to go
      return key.request_contact ? this.attach("contact") : this.say(key.text);
    };
    redraw(this.find(".keyboard"), keyboard, () => buttonRows(keyboard, tapped));
  }

  replyTo(message, focus = false) {
    if (this.editing) this.input.value = this.editing.draft;
    Object.assign(this, { original: message, editing: null });
    this.find(".replying").hidden = !message;
    this.find(".replying .quote").replaceChildren(...(message ? quote(message) : []));
    if (focus) this.input.focus();
  }

  /** Put a message's text in the box. What was being typed comes back afterwards. */
  edit(message) {
    this.replyTo(message, true);
    this.find(".replying .quote b").textContent = word("editing");
    Object.assign(this, { original: null, editing: { id: message.id, draft: this.input.value } });
    this.input.value = message.text;
  }

  saveEdit() {
    const act = { act: "edit", message: this.editing.id, text: this.input.value };
    this.replyTo(null);
    return this.pane.act(act);
  }

  say(text) {
    return this.send({ act: "say", text });
  }

  send(act) {
    const reply_to = this.original?.id;
    this.replyTo(null);
    return this.pane.act({ ...act, reply_to });
  }

  takeText() {
    const text = this.input.value;
    this.input.value = "";
    return text;
  }

  async attach(kind) {
    if (this.editing) this.replyTo(null);
    if (kind === "contact") return this.pane.act({ act: "contact" });
    if (kind === "sample") return this.upload("photo", [await sampleReceipt()]);
    if (kind === "diary") return this.upload("document", [new File([word("diary")], "export.csv", { type: "text/csv" })]);
    if (kind === "voice") return this.upload("voice", [sampleVoice()]);
    const onchange = () => this.upload(kind, [...this.picker.files]);
    Object.assign(this.picker, { value: "", accept: ACCEPTED[kind], multiple: kind === "photo", onchange }).click();
  }

  async upload(act, files) {
    if (files.length > ALBUM_LIMIT) return this.pane.toast(word("too-many"));
    if (files.reduce((size, file) => size + file.size, 0) > FILE_LIMIT) return this.pane.toast(word("too-big"));
    const contents = await Promise.all(files.map(base64));
    const caption = act !== "voice" && this.input.value.length <= 1024 ? this.takeText() : "";
    if (files.length > 1) return this.send({ act: "album", photos: contents, caption });
    const [{ name, type }] = files;
    return this.send({ act, name, mime: type || "application/octet-stream", data: contents[0], caption });
  }
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function closeLikeAMenu(menu) {
  const close = () => {
    menu.open = false;
    menu.querySelector("summary").focus();
  };
  menu.querySelector(".popup").addEventListener("click", close);
  menu.addEventListener("keydown", (event) => event.key === "Escape" && close());
  menu.addEventListener("focusout", (event) => {
    if (event.relatedTarget && !menu.contains(event.relatedTarget)) menu.open = false;
  });
}

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details[open]")) menu.open = menu.contains(event.target);
});
