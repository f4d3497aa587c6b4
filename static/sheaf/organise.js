// Renaming, merging and moving in a dialog, or by dragging. Without this, each form has a page of its own.
// It builds on results.js.
const asking = byId("asking");
const TOPIC = ".folder[id^=folder-]:not(#folder-all, #folder-other)";
const OPEN_AFTER_MS = 600;
const moveUrl = () => document.querySelector(".sidebar").dataset.moveUrl; // none where the folders cannot be edited
const actionUrl = (action, more) => `${moveUrl().replace("/move?", `/${action}?`)}&${new URLSearchParams(more)}`;

// It opens at once, so that what is typed next cannot be taken for shortcuts.
async function ask(url) {
  const place = placeOfFocus();
  // The browser gives the focus back, unless the page was drawn anew in the meantime.
  asking.onclose = () => place && !document.activeElement.closest("#explorer") && restoreFocus(place, false);
  asking.replaceChildren();
  asking.showModal();
  await marking;
  await htmx.ajax("get", url, { source: asking }).catch(() => {}); // results.js tells of a failure
  if (!asking.children.length) return asking.close();
  asking.querySelector("[autofocus]")?.focus();
  byId("folder-name")?.select();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-asks]");
  const cancels = event.target.closest("#asking [data-cancels]");
  if ((!link && !cancels) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (cancels) return asking.close();
  const menu = link.closest(".organise[open]");
  if (menu) menu.open = false;
  menu?.querySelector("summary").focus(); // where the focus returns to
  ask(link.href);
});

asking.addEventListener("pointerdown", ({ target }) => target === asking && asking.close()); // its backdrop

// A name that is refused stays in the dialog, to be corrected. After any other reply, the page has the news.
document.addEventListener("submit", async ({ target }) => {
  if (!asking.contains(target)) return;
  const problem = asking.querySelector("[role=alert]");
  problem.hidden = asking.inert = true;
  await marking;
  await new Promise((resume) => setTimeout(resume)); // until results.js has read the reply too
  asking.inert = false;
  if (problem.hidden) asking.close();
  else asking.querySelector("[autofocus]")?.focus();
});

asking.addEventListener("input", ({ target }) => {
  const typed = target.value.trim().toLowerCase();
  for (const row of every(".targets li", asking)) row.hidden = !row.querySelector("span").textContent.toLowerCase().includes(typed);
  asking.querySelector(".targets")?.classList.toggle("narrowed", Boolean(typed));
});

asking.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = every("#folder-name, .targets li:not([hidden]) button", asking);
  stops[stops.indexOf(event.target) + step]?.focus();
});

// A result is dragged by its title, rank or Move link, and a folder by its line.
let dragged = null;
let hovered = null;

document.addEventListener("pointerdown", ({ target }) => {
  const handle = target.closest(".hit > :is(h2, .rank)");
  if (handle && moveUrl()) handle.draggable = true;
});

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  const source = target instanceof Element && moveUrl() && target.closest(`.hit, ${TOPIC}`);
  dragged = source && !target.closest(".in") ? source : null;
  if (!dragged) return;
  if (!dataTransfer.types.length) dataTransfer.setData("text/plain", target.textContent); // or Firefox drags nothing
  dataTransfer.effectAllowed = "all";
});

function landing({ target }) {
  const folder = dragged && target.closest?.(dragged.matches(".hit") ? `${TOPIC}, #folder-other` : TOPIC);
  return folder && !dragged.closest("li").contains(folder) ? folder : null;
}

function hover(row) {
  if (row === hovered) return;
  hovered?.classList.remove("landing");
  row?.classList.add("landing");
  hovered = row;
  const branch = row?.closest("li").querySelector(":scope > details");
  if (branch) setTimeout(() => row === hovered && (branch.open = true), OPEN_AFTER_MS);
}

document.addEventListener("dragover", (event) => {
  const folder = landing(event);
  hover(folder ?? (dragged && event.target.closest?.(".more > summary")));
  if (!folder) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = "move";
});

document.addEventListener("drop", (event) => {
  const folder = landing(event);
  if (!folder) return;
  event.preventDefault();
  const { position, folder: subject } = dragged.dataset;
  const url = subject ? actionUrl("merge", { subject }) : actionUrl("move", { result: position });
  sendInTurn(url, { to: folder.dataset.folder, csrfmiddlewaretoken: byId("undo-ahead").csrfmiddlewaretoken.value });
});

document.addEventListener("dragend", () => {
  dragged = null;
  hover(null);
});

document.addEventListener("focusin", ({ target }) => target.id === "folders-link" && target.select());
