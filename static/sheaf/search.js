// Progress for searches and uploads. Without this, the browser simply waits for the server.
for (const form of document.querySelectorAll("form[role=search]")) {
  form.addEventListener("formdata", (event) => event.formData.set("live", "1"));
}
for (const link of document.querySelectorAll("a[data-search]")) link.search += "&live=1";

// A tab searches for what the box holds now, which may not be the last query.
for (const tab of document.querySelectorAll(".tabs a")) {
  tab.addEventListener("click", () => {
    const form = document.querySelector("form[role=search]");
    const address = new URL(tab.href);
    const query = form.elements.q.value.trim();
    address.pathname = query ? new URL(form.action).pathname : document.querySelector("a.brand").pathname;
    address.searchParams.set("q", query);
    address.searchParams.set("limit", form.elements.limit.value);
    address.searchParams.set("live", "1");
    tab.href = address;
  });
}

const upload = document.querySelector("form.upload");
if (upload) {
  const input = upload.elements.file;
  const status = upload.querySelector("[role=status]");
  upload.querySelector("button").hidden = true;
  input.addEventListener("change", () => {
    const [file] = input.files;
    if (!file) return;
    const tooLarge = file.size > Number(upload.dataset.maxBytes);
    status.className = tooLarge ? "notice" : "help";
    status.textContent = tooLarge ? upload.dataset.tooLarge : `Sorting ${file.name} into folders…`;
    if (tooLarge) upload.reset();
    else upload.submit();
  });
  // Back must not show an upload that is over.
  window.addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    upload.reset();
    status.textContent = "";
  });
}
