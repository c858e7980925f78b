// Show an answer, keep the marker's changes, and save them. The page never leaves an
// answer until the record has its mark, so at most one mark in a tab is unsaved.

import * as drafts from "./drafts.js";
import * as form from "./form.js";
import { $ } from "./form.js";

const RETRY = 2000; // milliseconds
const PATIENCE = 90_000; // longer than the server waits for the record
const GONE = "The marking server does not answer. Run 'bayesbook mark' again, and open the address that it prints.";

export let view = { key: null };
export let lastSaved = null;
export let busy = false;
let draft = null;
let retry;
const ahead = { timer: null, images: [] };

export const present = () => ({ ...view.saved, ...draft?.changes });
export const say = (text) => ($("#status").textContent = text);
export const mayBeLost = () => draft && !drafts.keep(draft);
const alarm = (text) => ($("#alarm").textContent = text);
const waiting = () => draft?.given && !contested();
const contested = () => draft && draft.stamp !== view.stamp;

// Do one thing at a time. Keys are ignored meanwhile, since one pressed in
// impatience must not land on an answer that the marker has yet to see.
export async function run(action) {
  if (busy) return;
  document.body.ariaBusy = busy = true;
  clearTimeout(retry);
  try {
    await action();
  } catch (error) {
    const what = draft?.given ? "NOT SAVED. " : "";
    if (draft && [404, 422].includes(error.status)) draft.given = false; // it never will be
    alarm(`${what}${error.message}${waiting() ? " Your mark is kept, and will be sent again." : ""}`);
    say("");
  } finally {
    if (waiting()) retry = setTimeout(() => run(save), RETRY);
    document.body.ariaBusy = busy = false;
  }
}

export async function ask(path, body) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  let response, text;
  try {
    response = await fetch(path, { ...post, signal: AbortSignal.timeout(PATIENCE) });
    text = await response.text();
  } catch {
    throw new Error(GONE);
  }
  if (!response.ok) throw Object.assign(new Error(text), { status: response.status });
  return JSON.parse(text);
}

// Begin with a mark that could not be sent, or else where this tab or a closed one was.
export async function start() {
  const unsent = drafts.all().filter((each) => each.given);
  for (const { key } of [...unsent, { key: location.hash.slice(1) }, ...drafts.all()]) {
    if (key && (await showIfThere(key))) return waiting() && save();
  }
  await resume();
}

async function showIfThere(key) {
  try {
    await show(key);
    return true;
  } catch (error) {
    if (error.status !== 404) throw error;
    return false;
  }
}

export async function resume() {
  await show((await ask("unmarked")).unmarked);
}

// Show an answer or, given none, write the grade files and say so.
export async function show(key) {
  if (!key) {
    // Finishing must not pass over what a closed tab left unsaved.
    for (const left of drafts.all()) {
      if ((await showIfThere(left.key)) && draft) {
        return say("Before you finish: this change is not saved. Enter saves it, and d discards it.");
      }
    }
    say("Writing the grade files…");
  }
  view = await (key ? ask(`answers/${key}`) : ask("finish", {}));
  if (draft?.key !== key) draft = drafts.all().find((each) => each.key === key) ?? null;
  if (contested() && recorded()) forget();
  $("#view").innerHTML = view.html;
  history.replaceState(null, "", key ? `#${key}` : location.pathname);
  scrollTo(0, 0);
  say("");
  alarm(contested() ? contest() : "");
  draw();
  clearTimeout(ahead.timer);
  ahead.timer = setTimeout(() => lookAhead().catch(() => {}), 200);
}

// Load the next answer's figures while this one is read. Its marks may yet change, so
// the rest is fetched when it is shown.
async function lookAhead() {
  const key = view.open ? view.unmarked : view.next;
  if (!key) return;
  const next = document.createElement("div");
  next.innerHTML = (await ask(`answers/${key}`)).html;
  ahead.images = [...next.querySelectorAll("img")];
  await Promise.all(ahead.images.map((image) => image.decode()));
}

export function change(changes) {
  clearTimeout(retry);
  draft ??= drafts.begin(view);
  Object.assign(draft.changes, changes);
  draft.given = false;
  drafts.keep(draft);
  if (!contested()) alarm("");
  draw();
}

export async function discard() {
  forget();
  await show(view.key);
}

export async function overwrite() {
  if (!contested()) return;
  Object.assign(draft, { stamp: view.stamp, subject: view.subject });
  await give();
}

// Save the mark that is shown, and go on to the next answer that needs one.
export async function give() {
  if (!view.key) return view.unmarked && show(view.unmarked);
  const { mark, ticks } = present();
  const removed = draft && "mark" in draft.changes && view.saved.mark !== "";
  if (view.open && mark.trim() === "" && !removed) {
    return say("There is no mark yet. Press 0 to give none, or → to pass over this one.");
  }
  if (view.open && !contested()) change({ mark, ticks });
  await leave(() => show(view.unmarked));
}

export async function leave(go) {
  const saving = draft;
  if (saving && !(await save())) return;
  const said = $("#status").textContent;
  await go();
  if (saving && !draft && view.key) say(said);
}

// Tells whether the record now has the draft.
async function save() {
  if (contested()) {
    say("Press o or d first.");
    return false;
  }
  draft.given = true;
  drafts.keep(draft);
  say("Saving…");
  try {
    Object.assign(view, await ask(`answers/${view.key}`, { stamp: draft.stamp, ...draft.changes }));
    forget();
  } catch (error) {
    if (error.status !== 409) throw error;
    await show(view.key);
    if (draft) return false;
  }
  lastSaved = view.key;
  alarm("");
  draw();
  say(`Saved: ${$("#position").textContent.toLowerCase()} has ${view.saved.mark || "no mark"}.`);
  return true;
}

// A mark may have been saved by another tab, or though the reply never came.
function recorded() {
  if (draft.subject !== view.subject || (view.open && draft.changes.mark)) return false;
  return Object.entries(draft.changes).every(
    ([name, value]) => JSON.stringify(view.saved[name]) === JSON.stringify(value),
  );
}

function forget() {
  if (draft) drafts.drop(draft);
  draft = null;
}

function draw() {
  if (!view.key) return;
  form.draw(present());
  $(".marking").dataset.state = draft ? "draft" : view.open ? "open" : "saved";
  if (contested()) say("");
  else if (draft) say("Not saved yet. Enter saves.");
  else if (!view.open && view.saved.mark) say("This mark is in the record.");
}

function contest() {
  const { mark, comment } = view.saved;
  const what = draft.subject === view.subject
    ? "This answer was marked elsewhere while you had it open."
    : "The student's work changed while you had it open. The new work is shown.";
  const has = `The record has ${mark ? `the mark ${mark}` : "no mark"}${comment && ` and the comment “${comment}”`}.`;
  return `NOT SAVED. ${what} ${has} Press o to overwrite that with yours, or d to discard yours.`;
}
