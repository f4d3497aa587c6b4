// What a participant does in a search task: their marks, and an event for each action.
import { kept, log } from "./study-events.js";

const task = document.getElementById("task");
const trial = Number(task?.dataset.trial);
const opened = document.querySelector("[data-opened]");
const shown = () => (document.getElementById("shown") ?? opened).dataset;
let ended = false;

function record(kind, more = {}) {
  if (!ended) log({ trial, kind, folder: shown().folder, page: shown().page, ...more });
}

function about(hit) {
  return { result: Number(hit.dataset.position), shown_rank: Number(hit.querySelector(".relevant").dataset.shownRank) };
}

// The server's marks, and over them this browser's changes, which it may not have yet.
function drawMarks() {
  const marks = new Set(task.dataset.marks.split(" ").filter(Boolean));
  for (const [position, marked] of Object.entries(kept.get(`marks ${trial}`) ?? {})) marks[marked ? "add" : "delete"](position);
  for (const button of document.querySelectorAll(".relevant")) {
    button.setAttribute("aria-pressed", marks.has(button.closest("[data-position]").dataset.position));
  }
  document.getElementById("marked").textContent = marks.size;
}

// Watching what is shown, and not the clicks, also catches Back and Forward.
function noteView() {
  const { folder, page, filters } = shown();
  const last = kept.get(`view ${trial}`) ?? { folder: "", page: "1", filters: "" };
  if (folder !== last.folder) record("select");
  else if (filters !== last.filters) record("filter");
  else if (page !== last.page) record("page");
  kept.set(`view ${trial}`, { folder, page, filters });
}

function onClick({ target }) {
  const button = target.closest(".relevant");
  const branch = target.closest(".sidebar summary")?.parentElement;
  if (button) {
    const hit = button.closest("[data-position]");
    const marked = button.getAttribute("aria-pressed") !== "true";
    record(marked ? "mark" : "unmark", about(hit));
    kept.set(`marks ${trial}`, { ...kept.get(`marks ${trial}`), [hit.dataset.position]: marked });
    drawMarks();
  } else if (branch?.matches(".children")) {
    record(branch.open ? "collapse" : "expand", { folder: branch.id.replace("children-", "") });
  } else if (branch && !branch.open) {
    record("more");
  } else if (target.closest(".full:not([open]) summary")) {
    record("open", about(target.closest(".hit")));
  }
}

export function endTask() {
  if (task) record("end");
  ended = true;
}

if (task) {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!kept.get(`started ${trial}`)) record("start");
  else if (kept.get(`hidden ${trial}`) && !document.hidden) record("shown");
  kept.set(`started ${trial}`, true);
  kept.remove(`hidden ${trial}`);
  if (!opened) noteView();
  else if (!reloaded) record("open", about(opened));
  drawMarks();

  document.addEventListener("click", onClick);
  document.addEventListener("htmx:afterSwap", () => {
    noteView();
    drawMarks();
  });
  // Going to another page of the task hides this one too, but pagehide comes first.
  let leaving = false;
  addEventListener("pagehide", () => (leaving = true));
  document.addEventListener("visibilitychange", () => {
    if (leaving) return;
    record(document.hidden ? "hidden" : "shown");
    kept.set(`hidden ${trial}`, document.hidden);
  });
}
