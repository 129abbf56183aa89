// `<details data-menu>` behaves as a drop-down menu: one open at a time, arrow keys, Escape, click outside.
import { isTextEntry, on, onEveryRender, real } from "./dom.js";

const MENU = "details[data-menu]";
const MENU_ITEMS = "a[href], button:enabled, input:enabled, select:enabled, textarea:enabled, summary";

function closeMenusExcept(target) {
  // A popup or dialog belongs to the control that opened it, wherever it sits in the document.
  if (real(target).closest?.(".kit-popup, .kit-confirm")) return;
  for (const menu of document.querySelectorAll(`${MENU}[open]`)) {
    if (!menu.contains(target)) menu.open = false;
  }
}

function describeMenu(menu) {
  const summary = menu.querySelector("summary");
  if (!summary.hasAttribute("role")) summary.setAttribute("role", "button");
  summary.setAttribute("aria-expanded", String(menu.open));
}

function keepMenuInWindow(menu) {
  const panel = real(menu.querySelector("summary").nextElementSibling);
  if (!panel || !menu.open) return;
  panel.style.translate = "";
  const { left, right } = panel.getBoundingClientRect();
  const shift = Math.max(-left, Math.min(0, document.documentElement.clientWidth - 8 - right));
  if (shift) panel.style.translate = `${shift}px`;
}

function steerMenu(event, menu) {
  if (event.defaultPrevented || menu.querySelector("dialog[open]")) return;
  if (event.key === "Escape" && menu.open) {
    menu.open = false;
    menu.querySelector("summary").focus();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    if (isTextEntry(event.target) && !event.target.matches("[type=text], [type=search]")) return;
    menu.open = true;
    const items = [...menu.querySelectorAll(MENU_ITEMS)].filter((item) => item.checkVisibility());
    const index = items.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1);
    items.at(index % items.length).focus();
  } else {
    return;
  }
  event.preventDefault();
}

export function startMenus() {
  onEveryRender(() => document.querySelectorAll(MENU).forEach(describeMenu));
  const toggled = ({ target }) => {
    if (!real(target).matches(MENU)) return;
    describeMenu(target);
    keepMenuInWindow(target);
  };
  document.addEventListener("toggle", toggled, true);
  document.addEventListener("mousedown", ({ target }) => closeMenusExcept(target));
  document.addEventListener("focusin", ({ target }) => closeMenusExcept(target));
  on("keydown", MENU, steerMenu);
  on("click", `${MENU} :is(a[href], button)`, (_, item) => {
    const menu = item.closest(MENU);
    // Closing would hide a dialog inside the menu, or the field that the browser is about to complain of.
    const needed = menu.querySelector("dialog") || (item.type === "submit" && real(item.form)?.matches(":invalid"));
    if (!needed && !item.closest("[data-stay-open]")) menu.open = false;
  });
}
