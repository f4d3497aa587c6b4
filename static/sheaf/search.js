// Progress for searches and uploads. Without this, the browser simply waits for the server.
const searchForm = document.getElementById("search");
searchForm?.addEventListener("formdata", (event) => event.formData.set("live", "1"));
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-search]");
  if (link && !new URLSearchParams(link.search).has("live")) link.search += "&live=1";
});

// A tab searches for what the box holds now, which may not be the last query.
for (const tab of document.querySelectorAll(".tabs a")) {
  tab.addEventListener("click", () => {
    const address = new URL(tab.href);
    const query = searchForm.elements.q.value.trim();
    address.pathname = query ? new URL(searchForm.action).pathname : document.querySelector("a.brand").pathname;
    address.searchParams.set("q", query);
    address.searchParams.set("limit", searchForm.elements.limit.value);
    address.searchParams.set("live", "1");
    tab.href = address;
  });
}

// A form outside the folders comes back to those that are open by the time it is sent.
document.addEventListener("submit", ({ target }) => {
  for (const field of target.querySelectorAll("[data-follows-address]")) field.value = location.search.slice(1);
});

// A button whose form takes a while says so, and takes no second click.
document.addEventListener("submit", ({ submitter: button }) => {
  if (!button?.dataset.busy) return;
  const idle = [...button.childNodes];
  const show = (disabled, ...label) => Object.assign(button, { disabled }).replaceChildren(...label);
  show(true, button.dataset.busy);
  window.addEventListener("pageshow", () => show(false, ...idle), { once: true });
});

const upload = document.querySelector("form.upload");
if (upload) {
  const input = upload.elements.file;
  const status = upload.querySelector("[role=status]");
  upload.querySelector("button").hidden = true;
  const send = () => {
    const files = [...input.files];
    if (!files.length) return;
    const { maxBytes, tooLarge, maxFiles, tooMany } = upload.dataset;
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    const problem = (bytes > Number(maxBytes) && tooLarge) || (files.length > Number(maxFiles) && tooMany);
    status.className = problem ? "notice" : "help";
    status.textContent = problem || `Sorting ${files.length > 1 ? `${files.length} files` : files[0].name} into folders…`;
    if (problem) upload.reset();
    else upload.submit();
  };
  input.addEventListener("change", send);
  // The whole page takes a drop: a near miss would make the browser leave for the file.
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      upload.closest("details")?.setAttribute("open", "");
      upload.classList.toggle("dropping", name === "dragover");
      if (name !== "drop") return;
      if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
        status.className = "notice";
        status.textContent = "That is a folder. Open it, and drop the files inside.";
        return;
      }
      input.files = event.dataTransfer.files;
      send();
    });
  }
  // Back must not show an upload that is over.
  window.addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    upload.reset();
    status.textContent = "";
  });
}
