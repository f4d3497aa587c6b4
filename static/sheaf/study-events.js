// The queue of a participant's events. Each waits in the browser's storage until the server has it.
const BATCH = 200;
const RETRY_MS = 1500;
const TIMEOUT_MS = 30_000;
const FOR_GOOD = [400, 413]; // sending again would not help
const OVER = [404, 410]; // the study is deleted or closed, or this participant has left
const notice = document.getElementById("connection");
// One counter for each page load, so that tabs and devices never share a number.
const client = crypto.getRandomValues(new Uint32Array(3)).join("-");
let sequence = 0;
let sending = Promise.resolve();
let next = null;

const prefixOf = (who) => `sheaf-study ${who} `;
const prefix = prefixOf(notice?.dataset.who);
// Where storage is off or full, values last as long as the page.
const unstored = new Map();

function storedKeys(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(start));
  } catch {
    return [];
  }
}

export const kept = {
  get(name) {
    try {
      return unstored.get(name) ?? JSON.parse(localStorage.getItem(prefix + name));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(prefix + name, JSON.stringify(value));
    } catch {
      unstored.set(name, value);
    }
  },
  remove(name) {
    if (!unstored.delete(name) && kept.get(name) !== null) localStorage.removeItem(prefix + name);
  },
  names: (start) => [
    ...storedKeys(prefix + start).map((key) => key.slice(prefix.length)),
    ...[...unstored.keys()].filter((name) => name.startsWith(start)),
  ],
};

export function forget(who) {
  for (const key of storedKeys(prefixOf(who))) localStorage.removeItem(key);
}

// Posts until the server answers. All that a participant posts is safe to repeat.
export async function deliver(url, options) {
  for (;;) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const reply = await fetch(url, { method: "POST", redirect: "manual", signal, ...options }).catch(() => null);
    notice.hidden = Boolean(reply && reply.status < 500 && reply.status !== 429);
    if (notice.hidden) return reply;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// The events that the server may not have yet, in the order of doing.
export const waiting = () =>
  kept
    .names("event ")
    .map(kept.get)
    .filter(Boolean)
    .sort((one, other) => Date.parse(one.client_time) - Date.parse(other.client_time) || one.sequence - other.sequence);

const nameOf = (event) => `event ${event.client} ${event.sequence}`;

// Asks once even with nothing to send. The document hears each reply as "study:stored" or "study:over".
async function send() {
  let batch = waiting().slice(0, BATCH);
  do {
    const reply = await deliver(notice.dataset.events, {
      headers: { "Content-Type": "application/json", "X-CSRFToken": notice.dataset.token },
      body: JSON.stringify(batch),
    });
    if (!reply.ok && !FOR_GOOD.includes(reply.status)) {
      if (OVER.includes(reply.status)) document.dispatchEvent(new Event("study:over"));
      return false;
    }
    const stored = reply.ok && (await reply.json().catch(() => null));
    batch.map(nameOf).forEach(kept.remove);
    if (stored) document.dispatchEvent(new CustomEvent("study:stored", { detail: stored }));
    batch = waiting().slice(0, BATCH);
  } while (batch.length);
  return true;
}

// Resolves to whether the queue is empty. Callers that come during a delivery share the next one.
export function flush() {
  next ??= sending = sending.then(() => {
    next = null;
    return send();
  });
  return next;
}

export function log(event) {
  sequence += 1;
  const numbered = { ...event, client, sequence, client_time: new Date().toISOString() };
  // A key of its own, so that two tabs never overwrite each other's events.
  kept.set(nameOf(numbered), numbered);
  flush();
}
