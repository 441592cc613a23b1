// Keeps a page up to date. The server draws it again, and the parts marked data-live are swapped where they differ.

/* global chatNews */

const RETRY_MS = 3000;
const TYPING_MS = 120;

/** The markup that each live part had when it came, before the user opened anything in it. @type {Map<string, string>} */
const drawn = new Map();
/** Counts refreshes, so that a slow answer cannot replace a later one. */
let refreshes = 0;

/** @param {ParentNode} page */
const liveParts = (page) => [...page.querySelectorAll("[data-live]")];

/** Tells one fold or link from the others in a way that outlasts a swap. @param {Element} element */
const identity = (element) =>
  element.getAttribute("href") ?? `${element.closest("article")?.querySelector("h2")?.textContent} ${element.textContent}`;

/** Replaces a part, and keeps what was open, what was chosen and what had the focus. @param {Element} old @param {Element} fresh */
function swap(old, fresh) {
  const folds = new Map([...old.querySelectorAll("summary")].map((it) => [identity(it), it.parentElement?.hasAttribute("open")]));
  const focused = old.contains(document.activeElement) && document.activeElement ? identity(document.activeElement) : null;
  const chosen = old instanceof HTMLSelectElement ? old.value : "";
  old.replaceChildren(...fresh.childNodes);
  // Options that are moved one by one leave the last of them chosen.
  if (old instanceof HTMLSelectElement) old.value = chosen;
  for (const summary of old.querySelectorAll("summary")) {
    const wasOpen = folds.get(identity(summary));
    if (wasOpen !== undefined) summary.parentElement?.toggleAttribute("open", wasOpen);
  }
  const focusable = /** @type {NodeListOf<HTMLElement>} */ (old.querySelectorAll("a, summary, button, [tabindex]"));
  if (focused) [...focusable].find((it) => identity(it) === focused)?.focus({ preventScroll: true });
}

/** @param {Document} page */
function swapParts(page) {
  for (const fresh of liveParts(page)) {
    const old = document.getElementById(fresh.id);
    // Swapping a menu that is open would close it.
    if (!old || old === document.activeElement || drawn.get(fresh.id) === fresh.innerHTML) continue;
    drawn.set(fresh.id, fresh.innerHTML);
    swap(old, fresh);
  }
}

async function refresh() {
  const mine = ++refreshes;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  if (mine !== refreshes) return;
  // What the newest calls lacked may be among the rest.
  if (document.querySelector("main:has(.glimpse) #failure")) location.reload();
  swapParts(page);
  document.title = page.title;
  document.body.dataset.edition = page.body.dataset.edition;
}

/** Waits for a newer verdict, and shows it. @param {AbortSignal} signal */
async function storeNews(signal) {
  const token = new URLSearchParams(location.search).get("token");
  const news = await fetch(`/news/${document.body.dataset.edition}?token=${token}`, { signal });
  if (!news.ok) throw new Error(news.statusText);
  if (news.status === 200) await refresh();
}

/**
 * A hidden page asks for nothing, so it holds none of the browser's six connections and costs the server nothing.
 * @param {(signal: AbortSignal) => Promise<void>} news
 */
async function follow(news) {
  const offline = document.getElementById("offline");
  let waiting = new AbortController();
  document.addEventListener("visibilitychange", () => waiting.abort());
  for (;;) {
    while (document.hidden) await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    waiting = new AbortController();
    try {
      if (!offline?.hidden) await refresh();
      offline?.toggleAttribute("hidden", true);
      await news(waiting.signal);
    } catch {
      if (waiting.signal.aborted) continue;
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      offline?.toggleAttribute("hidden", false);
    }
  }
}

/** A filter changes the address and the list as it is typed. @param {HTMLFormElement} form */
function filterAsTyped(form) {
  let pause = 0;
  const apply = () => {
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(fields)}`);
    refresh().catch(() => form.submit());
  };
  for (const type of ["input", "submit"]) {
    form.addEventListener(type, (event) => {
      event.preventDefault();
      clearTimeout(pause);
      pause = setTimeout(apply, type === "input" && event.target instanceof HTMLInputElement ? TYPING_MS : 0);
    });
  }
}

document.addEventListener("DOMContentLoaded", () => {
  liveParts(document).forEach((part) => drawn.set(part.id, part.innerHTML));
  document.querySelectorAll("form").forEach((form) => "filter" in form.dataset && filterAsTyped(form));
  document.querySelector(".raw mark")?.scrollIntoView({ block: "nearest" });
  follow(document.getElementById("chat") ? chatNews : storeNews);
});
