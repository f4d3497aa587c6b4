// What an htmx swap would lose or leave unsaid. The page works without this.
const byId = (id) => document.getElementById(id);
let opened = [];
let sidebarScroll = 0;

document.addEventListener("htmx:beforeSwap", () => {
  opened = [...document.querySelectorAll(".sidebar details[open]")].map((details) => details.id);
  sidebarScroll = document.querySelector(".sidebar").scrollTop;
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of opened) byId(id)?.setAttribute("open", "");
  document.querySelector(".sidebar").scrollTop = sidebarScroll;
  byId("request-failed").hidden = true;
  byId("announcer").textContent = document.querySelector("#results header").innerText;
  if (document.activeElement === document.body) byId("results").focus({ preventScroll: true });
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => (byId("request-failed").hidden = false));
}
