// Shows that a form is at work, and imports the files that are dropped on any page.

/** Keeps a form from being sent twice, since that could run a tool twice. @param {HTMLFormElement} form */
function showWhenBusy(form) {
  const label = /** @type {HTMLElement} */ (form.querySelector("button, [role=status]"));
  const idle = label.textContent;
  form.addEventListener("submit", (event) => {
    if (form.ariaBusy) return event.preventDefault();
    form.ariaBusy = "true";
    label.textContent = form.dataset.busy ?? idle;
  });
  // The Back button brings a page back as it was left.
  window.addEventListener("pageshow", () => {
    form.ariaBusy = null;
    label.textContent = idle;
  });
}

/** A browser shows no answer that comes before its upload has ended, so a refusal is fetched instead. @param {HTMLFormElement} form */
function refuseTooMuch(form) {
  form.addEventListener("submit", (event) => {
    const bytes = [...new FormData(form).values()].reduce((sum, file) => sum + (file instanceof File ? file.size : 0), 0);
    if (bytes < Number(form.dataset.mostBytes)) return;
    event.preventDefault();
    location.assign(`${form.action}&too-large`);
  });
}

/** @param {HTMLFormElement} zone */
function importWhatIsDropped(zone) {
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.hidden = false;
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget && !zone.ariaBusy) zone.hidden = true;
  });
  document.addEventListener("drop", (event) => {
    const files = event.dataTransfer?.files;
    zone.hidden = !files?.length;
    if (!files?.length) return;
    event.preventDefault();
    /** @type {HTMLInputElement} */ (zone.querySelector("input")).files = files;
    zone.requestSubmit();
  });
  window.addEventListener("pageshow", () => (zone.hidden = true));
}

document.addEventListener("DOMContentLoaded", () => {
  for (const form of document.forms) {
    if ("busy" in form.dataset) showWhenBusy(form);
    if ("mostBytes" in form.dataset) refuseTooMuch(form);
    if (form.id === "drop") importWhatIsDropped(form);
  }
});
