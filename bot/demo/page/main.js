// The page as a whole: its controls, its hints, its three panes and the links that lead from one to another.

import { demo, now, post, setStatus, watch, word, written } from "./demo.js";
import { ask, translate } from "./dom.js";
import { Pane, titled } from "./pane.js";

const find = (selector) => document.querySelector(selector);
const each = (selector, visit) => document.querySelectorAll(selector).forEach(visit);

let panes = [];
let hint = 0;

function begin() {
  const { language, words, visitors, staff, ownerLink } = demo.frame;
  document.documentElement.lang = language;
  document.title = words.title;
  translate(document, words);
  each("[data-language]", (button) => (button.ariaPressed = button.dataset.language === language));
  find("#mode").textContent = word(ownerLink ? "sample" : "new-owner");
  panes = [...visitors.map((visitor) => [visitor]), staff].map((people) => new Pane(people, { show, openLink }));
  find("#panes").replaceChildren(...panes.map((pane) => pane.node));
  find("#tabs").replaceChildren(...panes.map((pane) => pane.tab));
  showHint(0);
  show(panes.at(ownerLink ? -1 : 0));
}

function draw() {
  drawClock();
  for (const pane of panes) pane.draw();
}

function drawClock() {
  if (!demo.frame) return;
  const parts = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  find("#now").textContent = written(now(), parts);
}

/** Bring a pane to the front, where the screen has room for only one. */
function show(front) {
  for (const pane of panes) {
    pane.node.classList.toggle("front", pane === front);
    pane.tab.ariaPressed = pane === front;
  }
  draw();
}

function showHint(number) {
  const { hints } = demo.frame;
  hint = (number + hints.length) % hints.length;
  find("#hint").textContent = hints[hint];
  find("#hint-number").textContent = `${hint + 1}/${hints.length}`;
}

/** Follow one of the bot's own t.me links, as Telegram would. Any other is only shown. */
function openLink(address, from, askWho) {
  const own = address.match(/^(?:https?:\/\/)?t\.me\/(\w+)\/?(?:\?(start|startgroup)(?:=([\w-]{0,64}))?(?:&.*)?)?$/);
  if (own?.[1] !== demo.frame.bot) return ask(`${word("outside")}\n${address}`, [], word("close"));
  const [, , kind, payload = ""] = own;
  if (kind === "startgroup") {
    from.act({ act: "add-bot", payload });
    return from.isStaff && from.enter(from.person, true);
  }
  const open = (pane, person) => {
    pane.enter(person, false);
    pane.act({ act: "say", text: `/start ${payload}` });
  };
  if (!askWho) return open(from, from.person);
  const choices = panes.flatMap((pane) => pane.people.map((person) => [titled(person), () => open(pane, person)]));
  return ask(word("open-as"), choices, word("close"));
}

async function restart(changes) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = true;
  setStatus(word("loading"));
  const wish = { language: demo.frame.language, new_owner: !!demo.frame.ownerLink, ...changes };
  setStatus((await post("/restart", wish)).text ?? "");
  document.body.ariaBusy = null;
}

each("[data-minutes]", (button) => (button.onclick = () => post("/act", { act: "wait", minutes: +button.dataset.minutes })));
each("[data-step]", (button) => (button.onclick = () => showHint(hint + +button.dataset.step)));
each("[data-language]", (button) => {
  const { language } = button.dataset;
  button.onclick = () => language !== demo.frame.language && restart({ language });
});
find("#mode").onclick = () => restart({ new_owner: !demo.frame.ownerLink });
find("#restart").onclick = () => restart({});

watch((isNewRun) => (isNewRun ? begin() : draw()));
setInterval(drawClock, 1000);
