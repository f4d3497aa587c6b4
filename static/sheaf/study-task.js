// What a participant does in a search task: their marks, and an event for each action.
import { flush, kept, log, waiting } from "./study-events.js";

const task = document.getElementById("task");
const trial = Number(task?.dataset.trial);
const opened = document.querySelector("[data-opened]");
const shown = () => (document.getElementById("shown") ?? opened).dataset;
let storedMarks = task?.dataset.marks.split(" ").filter(Boolean).map(Number);
let ended = Boolean(task && kept.get(`submitted ${task.elements.step.value}`));

function record(kind, more = {}) {
  if (!ended) log({ trial, kind, folder: shown().folder, page: shown().page, ...more });
}

function about(hit) {
  return { result: Number(hit.dataset.position), shown_rank: Number(hit.querySelector(".relevant").dataset.shownRank) };
}

// The server's marks, and over them the changes that are still on their way to it.
function drawMarks() {
  const marks = new Set(storedMarks);
  for (const event of waiting().filter((each) => each.trial === trial)) {
    if (event.kind === "mark") marks.add(event.result);
    if (event.kind === "unmark") marks.delete(event.result);
  }
  for (const button of document.querySelectorAll(".relevant")) {
    button.setAttribute("aria-pressed", marks.has(Number(button.closest("[data-position]").dataset.position)));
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
}

export function stopTask() {
  ended = true;
}

// The header stays in sight, so what else sticks or is scrolled to must keep clear of it.
function measureHeader() {
  const header = task.closest("header");
  const note = () => document.documentElement.style.setProperty("--header-height", `${header.offsetHeight}px`);
  new ResizeObserver(note).observe(header);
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
  measureHeader();

  const question = document.getElementById("giving-up");
  document.getElementById("give-up").addEventListener("click", () => question.showModal());
  document.getElementById("keep-looking").addEventListener("click", () => question.close());
  document.addEventListener("click", onClick);
  document.addEventListener("study:stored", ({ detail }) => {
    if (detail.step === task.elements.step.value) storedMarks = detail.marks;
    drawMarks();
  });
  // Another tab has delivered an event, which may be a mark.
  addEventListener("storage", ({ newValue }) => (newValue === null ? flush() : drawMarks()));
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
