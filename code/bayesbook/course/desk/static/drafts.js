// What a marker has changed and the record has not yet got. It is kept in the
// browser, so that it outlasts a reload, a closed tab and a stopped server.
//
// A draft has the answer's `key`, the `stamp` and `subject` that it was begun on,
// its `changes`, and whether it has been `given`, that is, sent to be saved.

const prefix = `bayesbook ${document.documentElement.dataset.name} `;

export function begin({ key, stamp, subject }) {
  // Two tabs may each have a draft of one answer.
  return { name: prefix + crypto.randomUUID(), key, stamp, subject, changes: {} };
}

export function all() {
  return storing(() =>
    Object.keys(localStorage)
      .filter((name) => name.startsWith(prefix))
      .map((name) => JSON.parse(localStorage.getItem(name))),
  ) ?? [];
}

// Tells whether the browser would keep it.
export function keep(draft) {
  return storing(() => (localStorage.setItem(draft.name, JSON.stringify(draft)), true));
}

export function drop(draft) {
  storing(() => localStorage.removeItem(draft.name));
}

// A browser may be set to store nothing, and marking must still work.
function storing(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
