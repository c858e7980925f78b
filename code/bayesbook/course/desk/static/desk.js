// What each key and click does.

import * as form from "./form.js";
import { $, $$ } from "./form.js";
import * as session from "./session.js";
import { change, leave, present, run, say, show, view } from "./session.js";

const go = (key, otherwise) =>
  run(() => leave(() => (key ? show(key) : say(otherwise))));

const anywhere = {
  Enter: () => run(session.give),
  b: () => go(session.lastSaved, "Nothing has been saved in this tab."),
  u: () => run(() => leave(session.resume)),
  q: () => turn(1),
  Q: () => turn(-1),
  f: () => run(() => leave(() => show(null))),
  "?": () => open($("#help")),
};

const onAnswer = {
  ArrowLeft: () => go(view.previous, "This is the first."),
  ArrowRight: () => go(view.next, "This is the last. Press q for the next question."),
  a: () => all(1, view.full),
  0: () => all(0, "0"),
  x: () => change({ mark: "", ticks: null }),
  m: () => ($("#mark").focus(), $("#mark").select()),
  c: () => $("#comment").focus(),
  r: () => ($("#search").focus(), form.choose(0)),
  d: () => run(session.discard),
  o: () => run(session.overwrite),
  n: () => run(() => more("notebook")),
  w: () => run(() => more("who")),
};

const action = (key) => anywhere[key] ?? (view.key && onAnswer[key]);

function all(share, mark) {
  const { weights } = view;
  change(weights.length ? form.ticked(weights.map(() => share), weights) : { mark, ticks: null });
}

function tick(position, share) {
  const ticks = [...(present().ticks ?? view.weights.map(() => 0))];
  if (position >= ticks.length) return;
  ticks[position] = ticks[position] === share ? 0 : share;
  change(form.ticked(ticks, view.weights));
}

function turn(step) {
  const tabs = $$("[data-go]");
  const at = tabs.findIndex((tab) => tab.ariaCurrent);
  go(tabs.at((at < 0 ? Math.min(step, 0) : at + step) % tabs.length)?.dataset.go, "There is nothing to mark.");
}

async function more(what) {
  $("#more").innerHTML = (await session.ask(`answers/${view.key}/${what}`)).html;
  open($("#more"));
}

function open(dialog) {
  dialog.showModal();
  dialog.focus();
  dialog.scrollTo(0, 0);
}

function reuse(button) {
  if (button) change({ comment: form.toggled(present().comment, button.textContent) });
  form.search("");
  document.activeElement.blur();
}

// Each of these tells whether it has dealt with the key.

function inSearch({ key, target }) {
  const found = form.found();
  const at = found.indexOf($("#comments .chosen"));
  if (/^[1-9]$/.test(key) && !target.value) reuse(found[key - 1]);
  else if (key === "Enter") reuse(found[at]);
  else if (key === "Escape") reuse(null);
  else if (key === "ArrowDown" || key === "ArrowUp") form.choose(at + (key === "ArrowUp" ? -1 : 1));
  else return false;
  return true;
}

function inText({ key, shiftKey, target }) {
  if (key !== "Escape" && (key !== "Enter" || shiftKey)) return false;
  target.blur();
  if (key === "Enter") anywhere.Enter();
  return true;
}

function elsewhere({ key, code, shiftKey, repeat, target }) {
  if (key === "Enter" && target.matches("button")) return false;
  // By its place, since what Shift makes of a digit depends on the keyboard.
  const digit = /^Digit\d$/.test(code) ? code.at(-1) : /^\d$/.test(key) && key;
  if (view.key && digit && !view.weights.length) {
    onAnswer.m(); // and the digit is typed there
    return false;
  }
  if (view.key && digit > 0) {
    if (!repeat) tick(digit - 1, shiftKey ? 0.5 : 1);
    return true;
  }
  const letter = key.length === 1 && !(key === "Q" && shiftKey);
  const act = action(digit || (letter ? key.toLowerCase() : key));
  if (act && (!repeat || key.startsWith("Arrow"))) act();
  return Boolean(act);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if ($("dialog[open]") || /^F\d/.test(event.key)) return;
  const handle = { search: inSearch, mark: inText, comment: inText }[event.target.id] ?? elsewhere;
  if (session.busy || handle(event)) event.preventDefault();
});

addEventListener("beforeinput", (event) => session.busy && event.preventDefault());

addEventListener("input", ({ target }) => {
  if (target.id === "mark") change({ mark: target.value, ticks: null });
  if (target.id === "comment") change({ comment: target.value });
  if (target.id === "search") form.search(target.value);
});

// If the search box lost the focus, the list would move from under the pointer.
addEventListener("mousedown", (event) => event.target.closest("#comments button") && event.preventDefault());

addEventListener("click", (event) => {
  const control = event.target.closest("#view button, [data-tick]");
  if (!control) return;
  if (session.busy) return event.preventDefault();
  const { key, go: answer, tick: position } = control.dataset;
  if (position) return tick(Number(position), event.shiftKey ? 0.5 : 1);
  control.blur(); // so that Enter saves, and does not press it again
  if (key) action(key)();
  else if (answer) go(answer);
  else reuse(control);
});

addEventListener("beforeunload", (event) => session.mayBeLost() && event.preventDefault());

// A server that is started again has a new token. Its page tells the older tabs.
const channel = new BroadcastChannel(document.documentElement.dataset.name);
channel.onmessage = ({ data }) => {
  if (data !== location.pathname) location.replace(data + location.hash);
};
channel.postMessage(location.pathname);

run(session.start);
