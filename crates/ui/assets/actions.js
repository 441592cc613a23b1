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
    if (form.id === "drop") importWhatIsDropped(form);
  }
});
