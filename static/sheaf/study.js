// Keeps a participant's answers through a reload or a lost connection.
import { deliver, flush, forget, kept } from "./study-events.js";
import { endTask } from "./study-task.js";

const who = document.getElementById("connection")?.dataset.who;
const form = document.querySelector("form[data-step]");
const gone = document.querySelector("[data-forget]")?.dataset.forget;

if (gone) forget(gone);
if (who) flush().then((empty) => empty && document.querySelector("[data-finished]") && forget(who));
// A page that the browser kept for Back may be of a step that is over.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

if (form) {
  const draft = `draft ${form.elements.step.value}`;
  const answers = () => [...form.querySelectorAll(":checked, textarea")].map(({ name, value }) => [name, value]);
  for (const [name, value] of kept.get(draft) ?? []) if (form.elements[name]) form.elements[name].value = value;
  form.addEventListener("input", () => kept.set(draft, answers()));

  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const body = new URLSearchParams(new FormData(form));
    if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
    form.setAttribute("aria-busy", "true");
    document.getElementById("explorer")?.setAttribute("inert", "");
    endTask();
    // A task must not end before its marks have arrived. A new page brings a new CSRF token.
    if (!(await flush())) return location.reload();
    const reply = await deliver(form.action, { body });
    if (reply.type !== "opaqueredirect") return form.submit(); // to show the server's objection
    kept.remove(draft);
    location.replace(form.action);
  });
}
