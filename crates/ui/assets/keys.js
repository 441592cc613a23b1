// The theme switch and the keyboard shortcuts.

// Set before anything is drawn, so that the page does not flash in the other theme.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.theme);
}

/** @param {string} selector */
const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/** Moves the focus through the rows of a list. @param {number} step */
function moveRow(step) {
  const rows = all("[data-row]");
  const current = rows.findIndex((row) => row === document.activeElement);
  rows[Math.max(0, current + step)]?.focus();
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const [search] = all("input[type=search]");
  if (event.key === "j" || event.key === "k") moveRow(event.key === "j" ? 1 : -1);
  else if (event.key === "/" && search) search.focus();
  else if (/^\d$/.test(event.key)) all(`[data-key="${event.key}"]`)[0]?.click();
  else return;
  event.preventDefault();
});

document.addEventListener("DOMContentLoaded", () => document.getElementById("theme")?.addEventListener("click", switchTheme));
