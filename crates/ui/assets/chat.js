// A conversation: its changes, its orders, and the box that the user types in.

/* global all, drawn, swapParts */
/* exported chatNews */

/** Closer to the end than this, the page keeps to the end as the conversation grows. */
const NEAR_END_PX = 80;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const toEnd = () => scrollTo(0, document.documentElement.scrollHeight);

/** Waits for the conversation to change, and is sent only the entries that did. @param {AbortSignal} signal */
async function chatNews(signal) {
  const news = await fetch(String(part("chat").dataset.news), { signal });
  if (!news.ok) throw new Error(news.statusText);
  // A closed conversation has no more news, so this wait never ends.
  if (news.status === 205) await new Promise(() => (part("closed").hidden = false));
  if (news.status !== 200) return;
  const page = new DOMParser().parseFromString(await news.text(), "text/html");
  const [entries, fresh] = [part("entries"), /** @type {HTMLElement} */ (page.getElementById("entries"))];
  const wasAtEnd = document.documentElement.scrollHeight - scrollY - innerHeight < NEAR_END_PX;
  for (const entry of fresh.children) {
    if (!part(entry.id)) entries.append(entry.cloneNode());
  }
  while (entries.children.length > Number(fresh.dataset.length)) {
    drawn.delete(String(entries.lastElementChild?.id));
    entries.lastElementChild?.remove();
  }
  swapParts(page);
  part("chat").dataset.news = page.getElementById("chat")?.dataset.news;
  document.title = page.title || document.title;
  if (wasAtEnd) toEnd();
}

/** Sends a form without leaving the page. @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function sendOrder(form, button) {
  const body = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
  part("unsent").textContent = answer ? await answer.text() : part("offline").textContent;
  return Boolean(answer?.ok);
}

/** What is typed outlasts a reload, and comes back if it could not be sent. @param {HTMLTextAreaElement} box */
function compose(box) {
  const [form, draft] = [/** @type {HTMLFormElement} */ (box.form), `draft ${location.pathname}`];
  const keep = () => sessionStorage.setItem(draft, box.value);
  box.value ||= sessionStorage.getItem(draft) ?? "";
  box.addEventListener("input", keep);
  box.addEventListener("keydown", (event) => {
    // Safari ends a composition before its Enter arrives, and then only the key code tells.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") part("stop")?.click();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = box.value;
    if (!text.trim()) return;
    const sending = sendOrder(form, null);
    box.value = "";
    toEnd();
    if (!(await sending)) box.value = text + box.value;
    keep();
  });
}

document.addEventListener("DOMContentLoaded", () => {
  if (matchMedia("(max-width: 900px)").matches) all(".panel > details").forEach((fold) => fold.removeAttribute("open"));
  const box = document.getElementById("message");
  if (!(box instanceof HTMLTextAreaElement)) return;
  compose(box);
  part("orders").addEventListener("submit", (event) => {
    event.preventDefault();
    sendOrder(/** @type {HTMLFormElement} */ (event.target), event.submitter);
    // The button is about to go, and the focus would go with it.
    if (event.submitter?.closest(".thread")) box.focus({ preventScroll: true });
  });
  if (document.querySelector("#chat .question, #chat .refusal")) return;
  // On a phone the focus would bring up the keyboard.
  if (matchMedia("(hover: hover)").matches) box.focus();
  toEnd();
});
