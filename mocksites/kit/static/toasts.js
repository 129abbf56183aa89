// Short messages at the edge of the window: from the server, from scripts, and from `data-announce`.
import { build, on, real } from "./dom.js";

// Long enough for an agent that takes a screenshot every few seconds.
const TOAST_MS = 10_000;
const MOST_TOASTS = 4;

const identified = () => [...document.querySelectorAll("[id]")].map(real);
const toastTray = () => document.getElementById("kit-toasts");

/** Show `text`. An "error" stays until it is dismissed. */
export function toast(text, category = "info") {
  const tray = toastTray();
  const role = category === "error" ? "alert" : "status";
  for (const shown of [...tray.children]) if (shown.textContent === text) shown.remove();
  const item = build("div", { class: "kit-toast", "data-category": category, role }, build("span", {}, text));
  tray.append(item);
  while (tray.children.length > MOST_TOASTS) tray.firstElementChild.remove();
  makeDismissible(item);
  raiseToasts();
}

export function clearToasts() {
  toastTray().replaceChildren();
}

/** Only the top layer shows above a modal dialog, and there the latest arrival is uppermost. */
export function raiseToasts() {
  const tray = toastTray();
  if (!tray.children.length || !document.querySelector("dialog:modal")) return;
  tray.popover = "manual";
  if (tray.matches(":popover-open")) tray.hidePopover();
  tray.showPopover();
}

function makeDismissible(item) {
  item.append(build("button", { type: "button", class: "kit-toast-close", "aria-label": "Dismiss" }));
  if (item.dataset.category !== "error") setTimeout(() => item.remove(), TOAST_MS);
}

export function startToasts() {
  for (const item of toastTray().children) makeDismissible(item);
  on("click", ".kit-toast-close", (_, button) => button.parentNode.remove());

  // Rows are compared with all that the page has ever held, so one that comes back is not news.
  const seen = new Set(identified().map(({ id }) => id));
  document.addEventListener("mocksites:updated", () => {
    for (const { id, dataset } of identified()) {
      if (!seen.has(id) && dataset.announce) toast(dataset.announce);
      seen.add(id);
    }
  });
}
