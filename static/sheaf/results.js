// What an htmx swap would lose or leave unsaid. The page works without this.
const byId = (id) => document.getElementById(id);
const every = (selector, within = document) => [...within.querySelectorAll(selector)];
const FOCUSABLE = "a, button, summary, [tabindex]";
const MENUS = ".export, .mark-all, .organise, .saving";
const TOP_FOLDERS = ".tree .folder:not(.children *)";
const TIMEOUT_MS = 30_000;
let newest;
let newestIsBehind = false; // a change came after it was sent
let before;
let shownUrl = location.href;
let markLost = false;

function say(problem) {
  // An open dialog covers the page, so it has a place of its own.
  const place = (problem && document.querySelector("dialog[open] [role=alert]")) || byId("request-failed");
  place.textContent = problem;
  place.hidden = !problem;
}

// This listens to the request itself: once its button is swapped out, htmx's own errors reach nobody.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const writes = requestConfig.verb === "post";
  if (!writes && requestConfig.target.id === "explorer") [newest, newestIsBehind] = [xhr, false];
  // A lost mark stays on show until the visitor acts again, whatever other replies come in.
  if (!requestConfig.elt.matches("#marker, #refresher")) markLost = false;
  const fail = (cause) => {
    markLost ||= writes;
    say(`${cause} ${writes ? "Your change may not be saved. " : ""}Try again.`);
  };
  xhr.timeout = TIMEOUT_MS;
  for (const silence of ["error", "timeout"]) xhr.addEventListener(silence, () => fail("The server did not answer."));
  xhr.addEventListener("load", () => {
    if (xhr.status < 400) return;
    const refusal = new DOMParser().parseFromString(xhr.responseText, "text/html").getElementById("refusal");
    if (!refusal) return fail(`The server answered with error ${xhr.status}.`);
    markLost ||= writes;
    say(`${writes ? "Your change was not saved. " : ""}${refusal.textContent}`);
  });
});

// Marks, edits and undos go one at a time, so that the server takes them in the order in which they were made.
let marking = Promise.resolve();
let unsent = 0;

// An undo names its change: the one on show, or a later one from this page that is not on show yet.
let unshownUndo = null;
document.addEventListener("kept", ({ detail }) => {
  newestIsBehind = true;
  unshownUndo = detail.undo ?? unshownUndo;
}, { capture: true }); // before the refresher sends its request

function sendInTurn(url, values) {
  const send = () => {
    unsent -= 1;
    if ("change" in values) values.change = unshownUndo ?? byId("undo-change")?.value ?? "";
    return htmx.ajax("post", url, { source: "#marker", swap: "none", values });
  };
  markLost = false;
  unsent += 1;
  marking = marking.then(send).catch(() => {}); // the listener above tells of a failure
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-in-turn]")) return;
  event.preventDefault();
  sendInTurn(event.target.action, Object.fromEntries(new FormData(event.target, event.submitter)));
});
addEventListener("beforeunload", (event) => unsent && event.preventDefault());

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, target, shouldSwap, requestConfig } = event.detail;
  if (target.id !== "explorer" || !shouldSwap || requestConfig.verb !== "get") return;
  if (xhr !== newest) return event.preventDefault();
  if (!newestIsBehind) unshownUndo = null;
  const inView = every(".hit").find((hit) => scrollY > 0 && hit.getBoundingClientRect().top >= 0);
  before = {
    place: inView && { id: inView.id, top: inView.getBoundingClientRect().top },
    branches: every(".sidebar details[id], .hit details[id]").map(({ id, open }) => ({ id, open })),
    sidebarScroll: document.querySelector(".sidebar")?.scrollTop,
    drawerOpen: byId("show-folders")?.checked,
    stillChoosing: requestConfig.elt.matches(".toggle, .groupings a"),
    focus: placeOfFocus(),
  };
});

document.addEventListener("htmx:afterSwap", () => {
  if (!before) return;
  const moved = location.href !== shownUrl;
  for (const { id, open } of before.branches) if (open || !moved) byId(id)?.toggleAttribute("open", open);
  if (byId("show-folders")) {
    if (!moved || before.stillChoosing) byId("show-folders").checked = before.drawerOpen;
    document.querySelector(".sidebar").scrollTop = before.sidebarScroll;
  }
  if (!moved) holdStill(before.place);
  if (before.focus) restoreFocus(before.focus, moved);
  if (!markLost) say("");
  const news = (!moved && byId("last-change")) || document.querySelector("#results header");
  byId("announcer").textContent = news.innerText;
  shownUrl = location.href;
  before = null;
});

// A mark can change the height of what is above the list, which must not move under the pointer.
function holdStill(place) {
  const hit = place && byId(place.id);
  if (hit) scrollBy(0, hit.getBoundingClientRect().top - place.top);
}

function placeOfFocus() {
  const focused = document.activeElement;
  const anchor = focused.closest(MENUS)?.querySelector("summary") ?? focused.closest("#explorer [id]");
  return anchor && {
    id: anchor.id,
    place: every(FOCUSABLE, anchor).indexOf(focused),
    hit: every(".hit").indexOf(focused.closest(".hit")),
    folder: every(TOP_FOLDERS).findIndex((each) => each.parentElement.contains(focused)),
  };
}

function restoreFocus({ id, place, hit, folder }, moved) {
  const anchor = byId(id);
  const same = anchor && (every(FOCUSABLE, anchor)[place] ?? anchor);
  const hits = every(".hit");
  // A marked result may have left the list. The one that took its place is next.
  const successor = hit >= 0 && (hits[hit] ?? hits.at(-1))?.querySelector(FOCUSABLE);
  const nextFolder = every(TOP_FOLDERS)[folder]; // likewise, after a merge
  const candidates = moved ? [same?.closest(".sidebar, .views, .map, .tally") && same] : [same, successor, nextFolder];
  for (const candidate of [...candidates, byId("results")]) {
    if (!candidate || !candidate.checkVisibility()) continue;
    candidate.focus({ preventScroll: true });
    if (document.activeElement === candidate) return;
  }
}

document.addEventListener("click", ({ target }) => {
  for (const menu of every(MENUS)) if (!menu.contains(target)) menu.open = false;
});
document.addEventListener("keydown", ({ key, target }) => {
  const menu = key === "Escape" && target.closest(MENUS);
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
