// The results page from the keyboard. Each key does what a link or button on the page does.
const help = document.getElementById("keys");
const useKeys = document.getElementById("use-keys");
const first = (selector) => document.querySelector(selector);
const visible = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
const focusedHit = () => document.activeElement.closest(".hit");
const BUSY = "#explorer.htmx-request, #refresher.htmx-request";
const pastTheEnd = () => document.activeElement.id === "hits";
const whenIdle = (action) => (first(BUSY) ? setTimeout(whenIdle, 20, action) : action());

function goToHit(hit) {
  if (!hit) return;
  const title = hit.querySelector("h2");
  (title.querySelector("a") ?? title).focus({ preventScroll: true });
  hit.scrollIntoView({ block: "nearest" });
}

function stepHits(step) {
  const hits = visible(".hit");
  const at = pastTheEnd() ? hits.length : hits.indexOf(focusedHit());
  if (at < 0) goToHit(hits.find((hit) => hit.getBoundingClientRect().top >= 0) ?? hits.at(-1));
  else if (hits[at + step]) goToHit(hits[at + step]);
  else if (step > 0) turnPage("next", 0);
  else turnPage("prev", -1);
}

function turnPage(rel, landOn) {
  const link = first(`.pages [rel=${rel}]`);
  if (!link) return;
  link.click();
  whenIdle(() => link.href === location.href && goToHit(visible(".hit").at(landOn)));
}

function mark(action) {
  const hit = focusedHit();
  const button = hit?.querySelector(`button[id^=${action}-]`);
  if (!button) return;
  if (button.ariaPressed !== "true") button.click();
  if (hit.nextElementSibling) goToHit(hit.nextElementSibling);
  else goPastTheEnd();
}

// The focus leaves the last result at once, so that the next key cannot mark it again.
async function goPastTheEnd() {
  const seen = visible(".hit").map((hit) => hit.id);
  first("#hits").focus({ preventScroll: true });
  await marking; // from results.js
  whenIdle(() => {
    if (!pastTheEnd()) return;
    // Where marked results leave the list, the next ones have moved up to this page.
    const next = visible(".hit").find((hit) => !seen.includes(hit.id));
    if (next) goToHit(next);
    else turnPage("next", 0);
  });
}

function goToFolders() {
  const drawer = first("#show-folders");
  if (drawer?.checkVisibility()) drawer.checked = true;
  (visible(".folder[aria-current]")[0] ?? visible(".folder")[0])?.focus();
}

function openMarkAll() {
  const menu = first(".mark-all");
  if (!menu) return;
  menu.open = true;
  menu.querySelector("button").focus();
}

// The folder that has the focus comes before the one that is selected.
function askAboutFolder(action) {
  const folder = document.activeElement.closest(TOPIC) ?? first(`${TOPIC}[aria-current]`);
  if (folder && moveUrl()) ask(actionUrl(action, { subject: folder.dataset.folder })); // from organise.js
  else first(`#${action}`)?.click();
}

const SHORTCUTS = {
  "/": () => {
    first("#search [name=q]")?.focus();
    first("#search [name=q]")?.select();
  },
  j: () => stepHits(1),
  k: () => stepHits(-1),
  y: () => mark("keep"),
  x: () => mark("reject"),
  a: openMarkAll,
  m: () => focusedHit()?.querySelector(".move")?.click(),
  M: () => first("#move-all")?.click(),
  r: () => askAboutFolder("rename"),
  g: () => askAboutFolder("merge"),
  u: () => first("#undo-ahead")?.requestSubmit(),
  f: goToFolders,
  "?": () => help.showModal(),
};

// These act on an item of the tree, which is a folder or the summary of More.
const ROWS = ".tree .folder, .more > summary";
const branchOf = (item) => item.querySelector(":scope > details");
const rowOf = (item) => item?.querySelector(ROWS);

function stepRows(item, step) {
  const rows = visible(ROWS);
  rows[rows.indexOf(rowOf(item)) + step]?.focus();
}

const TREE_KEYS = {
  ArrowDown: (item) => stepRows(item, 1),
  ArrowUp: (item) => stepRows(item, -1),
  Home: () => visible(ROWS)[0].focus(),
  End: () => visible(ROWS).at(-1).focus(),
  ArrowRight(item) {
    const branch = branchOf(item);
    if (branch?.open) stepRows(item, 1);
    else if (branch) branch.open = true;
  },
  ArrowLeft(item) {
    const branch = branchOf(item);
    if (branch?.open) branch.open = false;
    else rowOf(item.parentElement.closest(".tree li"))?.focus();
  },
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"))) return;
  if (first("dialog[open]") || target.matches("input:not([type=checkbox]), select, textarea")) return;
  const item = target.closest(".tree li");
  const action = (item && TREE_KEYS[key]) ?? (useKeys.checked && SHORTCUTS[key]);
  if (!action) return;
  event.preventDefault();
  action(item);
});

const opener = document.getElementById("show-keys");
opener.hidden = false;
opener.addEventListener("click", () => help.showModal());
useKeys.addEventListener("change", () => localStorage.setItem("sheaf-keys", useKeys.checked));
useKeys.checked = localStorage.getItem("sheaf-keys") !== "false";
