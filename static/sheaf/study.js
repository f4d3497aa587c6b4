// Keeps a participant's answers through a reload or a lost connection, and the page true to what is stored.
import { deliver, flush, forget, kept } from "./study-events.js";
import { endTask, stopTask } from "./study-task.js";

const ASK_EVERY_MS = 20_000;
const who = document.getElementById("connection")?.dataset.who;
const form = document.querySelector("form[data-step]");
const gone = document.querySelector("[data-forget]")?.dataset.forget;

if (gone) forget(gone);
if (who) flush().then((empty) => empty && document.querySelector("[data-finished]") && forget(who));
// A page that the browser kept for Back may be of a step that is over.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// The next person at this computer must find nothing of the last one's.
document.querySelector("[data-hand-over]")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  await flush();
  forget(who);
  event.target.submit();
});

if (form) {
  const step = form.elements.step.value;
  const draft = `draft ${step}`;
  const submitted = `submitted ${step}`; // the answers, from the press of the button until the server has them
  const entry = ({ name, value }) => [name, value];
  const answers = () => [...form.querySelectorAll(":checked, textarea")].map(entry);
  const showCurrentStep = () => location.replace(form.action);
  let busy = false;

  function fill(values) {
    for (const [name, value] of values ?? []) if (form.elements[name]) form.elements[name].value = value;
  }

  // Until the server answers, nothing on the page can be made to differ from what is on its way.
  async function send(values) {
    busy = true;
    stopTask();
    form.querySelector("dialog")?.close();
    form.setAttribute("aria-busy", "true");
    form.inert = document.querySelector("main").inert = true;
    const hidden = [...form.querySelectorAll("[type=hidden]")].map(entry);
    const body = new URLSearchParams([...hidden, ...values]);
    // A task must not end before its marks have arrived.
    const reply = (await flush()) && (await deliver(form.action, { body }));
    if (reply.type !== "opaqueredirect") return reply.status === 400 ? "faulty" : "refused";
    return "stored";
  }

  // A refusal is tried once more from a new page, which has a new CSRF token or says what is wrong.
  async function submit(values, { lastTry }) {
    const outcome = await send(values);
    if (outcome !== "refused" || lastTry) kept.remove(submitted);
    if (outcome === "stored") kept.remove(draft);
    if (outcome === "faulty") form.submit(); // to show the server's objection
    else showCurrentStep();
  }

  // Pressed before a reload, or in another tab.
  function resubmit() {
    const values = kept.get(submitted);
    if (busy || !values) return;
    form.reset();
    fill(values);
    submit(values, { lastTry: true });
  }

  fill(kept.get(draft));
  resubmit();
  addEventListener("storage", resubmit);
  form.addEventListener("input", () => kept.set(draft, answers()));
  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    event.preventDefault();
    if (busy) return;
    const values = [...answers(), ...(button?.name ? [entry(button)] : [])];
    kept.set(submitted, values);
    endTask();
    submit(values, { lastTry: false });
  });

  // The study may have closed, or another tab or device may have gone on.
  document.addEventListener("study:over", () => busy || showCurrentStep());
  document.addEventListener("study:stored", ({ detail }) => busy || detail.step === step || showCurrentStep());
  setInterval(() => document.hidden || flush(), ASK_EVERY_MS);
  addEventListener("focus", flush);
}
