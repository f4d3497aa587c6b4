// The preset editor. The form is the whole draft: every control here only edits its fields.
const WAIT_MS = 3000; // between looks at folders that are on their way
const FAILURES = {
  403: "Your sign-in has ended. Choose Save draft: you can then sign in again, and your changes are kept.",
  404: "This preset has been deleted, so it cannot be saved. Copy what you need from the form.",
};
const form = document.getElementById("editor");
const fields = form.elements;
const preview = document.getElementById("preview");
const dialog = document.getElementById("synonym");
const options = [...form.querySelectorAll("[data-defaults]")];
let algorithm = fields.algorithm.value;
let unsaved = form.hasAttribute("data-unsaved");
let timer, movesOpen, insideTop, lastProblem;

function refresh(delay = 0) {
  // What is under way answers an older draft, so it must never arrive.
  htmx.trigger(preview, "htmx:abort");
  preview.setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = setTimeout(() => htmx.trigger(preview, "refresh"), delay);
}

// An option left at one algorithm's default takes the next one's, as their scales differ.
function followAlgorithm() {
  const next = fields.algorithm.value;
  for (const option of options) {
    const defaults = JSON.parse(option.dataset.defaults);
    const field = option.querySelector("[name]");
    const slider = option.querySelector("[type=range]");
    if (slider && field.value !== "" && Number(field.value) === defaults[algorithm]) field.value = defaults[next];
    if (slider) slider.value = field.value || defaults[next];
    option.querySelector(".default")?.replaceChildren(defaults[next]);
  }
  algorithm = next;
  showOptions();
}

// An option that this algorithm does not use is still saved, so it shows while it is wrong or being mended.
function showOptions() {
  for (const option of options) {
    const needed = option.querySelector(".errorlist").textContent || option.contains(document.activeElement);
    option.hidden = !needed && !option.dataset.algorithms.split(" ").includes(algorithm);
  }
}

// The fields scroll in a box of their own, so a message may be out of sight.
function revealError() {
  if (document.activeElement.closest(".field")?.querySelector(".errorlist:not(:empty)")) return;
  form.querySelector(".controls .errorlist:not(:empty)")?.parentElement.scrollIntoView({ block: "nearest" });
}

form.addEventListener("input", ({ target }) => {
  if (target.closest("[data-no-preview]")) return;
  const option = target.closest("[data-defaults]");
  if (target.type === "range") option.querySelector("[name]").value = target.value;
  else if (target.type === "number" || target === fields.algorithm) followAlgorithm();
  unsaved ||= Boolean(target.closest(".controls"));
  refresh(200);
});
form.addEventListener("submit", () => (unsaved = false));
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault(); // saving and publishing take their own buttons
  if (event.target === fields.q) document.getElementById("ask").click();
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

preview.addEventListener("htmx:beforeSwap", () => {
  movesOpen = document.getElementById("moves")?.open;
  insideTop = document.getElementById("inside")?.scrollTop;
});
preview.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.xhr.status) return; // aborted, or a sendError
  preview.removeAttribute("aria-busy");
  if (preview.querySelector("[data-waits]")) timer = setTimeout(() => htmx.trigger(preview, "refresh"), WAIT_MS);
  if (movesOpen) document.getElementById("moves")?.setAttribute("open", "");
  document.getElementById("inside")?.scrollTo(0, insideTop ?? 0);
  for (const error of form.querySelectorAll("[id$=_error]")) {
    document.getElementById(error.id.replace(/_error$/, "")).ariaInvalid = Boolean(error.textContent);
  }
  showOptions();
  const problem = document.getElementById("problem").textContent;
  if (problem !== lastProblem) revealError();
  lastProblem = problem;
});
form.addEventListener("htmx:afterSwap", ({ target }) => target.id === "picker" && refresh());
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  form.addEventListener(failure, ({ detail }) => {
    preview.removeAttribute("aria-busy");
    document.getElementById("problem").textContent =
      FAILURES[detail.xhr.status] ?? "The server did not answer. Your changes are still here; the next one tries again.";
  });
}

const same = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
const lines = (name) => fields[name].value.split("\n").filter((line) => line.trim());
const without = (entries, label) => entries.filter((entry) => !same(entry, label));

function write(name, entries) {
  fields[name].value = entries.join("\n");
  fields[name].scrollTop = fields[name].scrollHeight;
  unsaved = true;
  refresh();
}

// A broad folder is named by several phrases.
const phrases = (label) => label.split(", ");

// A label cannot be both blocked and pinned, so the later wish wins.
function list(label, entries, name, opposite) {
  write(opposite, [label, ...phrases(label)].reduce(without, lines(opposite)));
  write(name, [...entries.reduce(without, lines(name)), ...entries]);
}

const members = (group) => group.split(/[,=]/).map((name) => name.trim());

// Groups that hold either name become one, which shows as `shown`.
function join(label, shown) {
  const names = [shown, label].flatMap(members);
  const touched = (group) => members(group).some((member) => names.some((name) => same(name, member)));
  const others = names.reduce(without, lines("synonyms").filter(touched).flatMap(members));
  write("synonyms", [...lines("synonyms").filter((group) => !touched(group)), [...names, ...others].join(", ")]);
}

preview.addEventListener("click", ({ target, detail: clicks }) => {
  // The second click of a double click would hit the label that took the first one's place.
  if (!target.matches(".mend button") || clicks > 1) return;
  const { label } = target.parentElement.dataset;
  if (target.value === "synonym") {
    const labels = new Set([...preview.querySelectorAll(".mend")].map((each) => each.dataset.label));
    dialog.querySelector("select").replaceChildren(...without([...labels], label).map((each) => new Option(each)));
    dialog.querySelector("bdi").textContent = label;
    dialog.showModal();
    return;
  }
  if (target.value === "block") list(label, phrases(label), "stop_labels", "pinned_labels");
  else list(label, [label], "pinned_labels", "stop_labels");
  preview.focus({ preventScroll: true }); // the button is about to be replaced
});
dialog.addEventListener("submit", ({ submitter }) => {
  if (submitter.value === "join") join(dialog.querySelector("bdi").textContent, dialog.querySelector("select").value);
});

followAlgorithm();
document.addEventListener("DOMContentLoaded", () => refresh(1));
