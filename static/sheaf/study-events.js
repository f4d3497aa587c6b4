// The queue of a participant's events. Each waits in the browser's storage until the server has it.
const BATCH = 200;
const RETRY_MS = 1500;
const TIMEOUT_MS = 30_000;
const FOR_GOOD = [400, 413]; // sending again would not help
const notice = document.getElementById("connection");
// One counter for each page load, so that tabs and devices never share a number.
const client = crypto.getRandomValues(new Uint32Array(3)).join("-");
let sequence = 0;
let sending = Promise.resolve();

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

async function send() {
  for (let names; (names = kept.names("event ").slice(0, BATCH)).length; ) {
    const reply = await deliver(notice.dataset.events, {
      headers: { "Content-Type": "application/json", "X-CSRFToken": notice.dataset.token },
      body: JSON.stringify(names.map(kept.get).filter(Boolean)),
    });
    if (!reply.ok && !FOR_GOOD.includes(reply.status)) return false;
    names.forEach(kept.remove);
  }
  return true;
}

// Resolves to whether the queue is empty.
export const flush = () => (sending = sending.then(send));

export function log(event) {
  sequence += 1;
  // A key of its own, so that two tabs never overwrite each other's events.
  kept.set(`event ${client} ${sequence}`, { ...event, client, sequence, client_time: new Date().toISOString() });
  flush();
}
