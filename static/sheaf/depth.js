// Follows the progress of better folders on the results page. Without this, a page of its own does.
const POLL_MS = 1000;
const notice = () => document.getElementById("depth-notice");
const isWaiting = () => Boolean(notice()?.querySelector("progress"));
// The selection may have changed since the page was drawn.
const depthUrl = () => `${location.pathname}/depth${location.search}`;
let inUse = false;

for (const use of ["pointerdown", "keydown", "wheel"]) addEventListener(use, () => (inUse = true), { passive: true });

document.addEventListener("submit", ({ target: form }) => {
  if (!form.matches("[data-depth]")) return;
  form.action = depthUrl();
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "live" }));
});
document.addEventListener("htmx:afterSwap", pointAtSelection);

function pointAtSelection() {
  for (const link of notice()?.querySelectorAll("a") ?? []) link.href = depthUrl();
}

function show(latest) {
  if (!latest) return notice().remove();
  if (latest.dataset.state === notice().dataset.state) {
    // Only the bar changes, so that Cancel stays under the pointer and keeps its focus.
    return notice().querySelector("progress").replaceWith(latest.querySelector("progress"));
  }
  notice().replaceWith(latest);
  pointAtSelection();
  document.getElementById("announcer").textContent = latest.querySelector("span").textContent;
  // Folders must not change under somebody who is reading them.
  if (latest.dataset.state === "ready" && !inUse) location.replace(depthUrl());
}

while (isWaiting()) {
  await new Promise((resume) => setTimeout(resume, POLL_MS));
  const reply = await fetch(`${location.pathname}/progress`).catch(() => null);
  if (reply?.status === 404) show(null);
  if (!reply?.ok) continue;
  show(new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("depth-notice"));
}
