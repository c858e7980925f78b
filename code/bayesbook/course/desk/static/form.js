// The tick-boxes, the mark, the comment and the list of comments to reuse.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export function draw({ mark, ticks, comment }) {
  $$("[data-tick]").forEach((box, n) => {
    box.checked = ticks?.[n] === 1;
    box.indeterminate = ticks?.[n] === 0.5;
  });
  // Setting a value moves the caret, even to the same value.
  if ($("#mark").value !== mark) $("#mark").value = mark;
  if ($("#comment").value !== comment) $("#comment").value = comment;
  const used = lines(comment);
  for (const button of $$("#comments button")) {
    button.setAttribute("aria-pressed", used.includes(button.textContent));
  }
}

export function ticked(ticks, weights) {
  const total = ticks.reduce((sum, share, n) => sum + share * weights[n], 0);
  return { ticks, mark: String(Number(total.toFixed(4))) };
}

// Add a line to a comment, or take it out if it is there.
export function toggled(comment, line) {
  if (!lines(comment).includes(line)) return `${comment.trimEnd()}\n${line}`.trim();
  return comment.split("\n").filter((each) => each.trim() !== line).join("\n");
}

export function search(words) {
  $("#search").value = words;
  for (const item of $$("#comments li")) {
    item.hidden = !item.textContent.toLowerCase().includes(words.toLowerCase());
  }
  choose(0);
}

export const found = () => $$("#comments li:not([hidden]) button");

export function choose(position) {
  const buttons = found();
  const chosen = buttons[Math.max(0, Math.min(position, buttons.length - 1))];
  $("#comments .chosen")?.classList.remove("chosen");
  chosen?.classList.add("chosen");
  if (document.activeElement === $("#search")) chosen?.scrollIntoView({ block: "nearest" });
}

const lines = (comment) => comment.split("\n").map((line) => line.trim());
