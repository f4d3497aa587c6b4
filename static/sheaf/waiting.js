const STOP_POLLING = 286;
let shown = "";

// An unchanged reply is not swapped in, so that a link stays under the pointer and keeps its focus.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.serverResponse === shown) detail.shouldSwap = false;
  shown = detail.serverResponse;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("request-failed").hidden = Boolean(detail.successful);
  // This address now leads to the results. Reloading keeps the wait out of the history.
  if (detail.xhr.status === STOP_POLLING) location.reload();
});
