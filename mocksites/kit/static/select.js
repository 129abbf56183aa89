// Draws a select's list in the page. The select itself stays the one control, so labels, forms, the accessibility
// tree and Playwright's `select_option` need nothing special.
import { build, fire, on, onEveryRender } from "./dom.js";
import { Listbox } from "./listbox.js";
import { closePopup, hasPopup, openPopup, placePopup } from "./popup.js";

// A single select with a `size` is a list that the page already shows.
const DROP_DOWN = "select:not([data-native]):is([multiple], :not([size]), [size='1'])";
const TYPE_AHEAD_MS = 800;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

class DropDown {
  constructor(select) {
    this.select = select;
    this.typed = { text: "", at: 0 };
    this.changed = false;
    this.filter = select.hasAttribute("data-search") ? this.#buildFilter() : null;
    this.empty = build("div", { class: "kit-empty" }, "No matches");
    const owner = this.filter ?? select;
    const choose = (item) => this.#choose(item);
    this.list = new Listbox({ name: "Choices", owner, multiple: select.multiple, choose });
    this.#draw();
    openPopup(select, [this.filter, this.list.element, this.empty].filter(Boolean), {
      kind: "list",
      onKey: (event) => this.#handleKey(event),
      onUpdate: () => this.#draw(),
      onClose: () => this.#finish(),
    });
    if (!select.multiple) select.setAttribute("aria-expanded", "true");
    owner.focus({ preventScroll: true });
    this.list.activateSelected();
  }

  #buildFilter() {
    const attributes = { class: "kit-filter", type: "text", placeholder: "Filter", autocomplete: "off" };
    const filter = build("input", { ...attributes, "aria-label": "Filter choices" });
    filter.addEventListener("input", () => {
      this.#draw();
      this.list.activate(this.list.rows[0]);
    });
    return filter;
  }

  #draw() {
    const words = folded(this.filter?.value ?? "").split(/\s+/);
    const items = [];
    for (const option of this.select.options) {
      // While the drawn list is open, it alone offers the choices.
      option.setAttribute("aria-hidden", "true");
      const { value, label, selected, hidden } = option;
      const { detail } = option.dataset;
      if (hidden || !words.every((word) => folded(`${label} ${detail ?? ""}`).includes(word))) continue;
      const group = option.closest("optgroup")?.label;
      items.push({ option, value, label, detail, group, selected, disabled: option.matches(":disabled") });
    }
    this.list.show(items);
    this.list.element.hidden = !items.length;
    this.empty.hidden = items.length > 0;
    placePopup();
  }

  #choose({ option }) {
    if (this.select.multiple || !option.selected) {
      option.selected = !option.selected;
      this.changed = true;
      fire(this.select, "input");
    }
    if (this.select.multiple) this.#draw();
    else closePopup();
  }

  #finish() {
    for (const option of this.select.options) option.removeAttribute("aria-hidden");
    this.select.removeAttribute("aria-expanded");
    this.select.removeAttribute("aria-activedescendant");
    // One change for a whole round of ticking, so that `data-autosubmit` does not cut it short.
    if (this.changed) fire(this.select, "change");
  }

  #handleKey(event) {
    const { key } = event;
    if (key === "Tab") closePopup();
    if (this.list.handleKey(event) || key === "Enter") return true;
    if (this.filter || event.ctrlKey || event.metaKey) return false;
    const typing = performance.now() - this.typed.at < TYPE_AHEAD_MS && this.typed.text;
    if (key === "Home" || key === "End") this.list.activate(this.list.rows.at(key === "Home" ? 0 : -1));
    else if (key === " " && !typing) this.list.handleKey({ key: "Enter" });
    else if (key.length === 1) this.#typeAhead((typing || "") + folded(key));
    else return key.startsWith("Arrow");
    return true;
  }

  #typeAhead(text) {
    this.typed = { text, at: performance.now() };
    const row = this.list.rows.find(({ item }) => folded(item.label).startsWith(text));
    if (row) this.list.activate(row);
  }
}

/** Show a multiple select's choices as chips. They are drawn by CSS, so they add no text to its label. */
function drawChips(select) {
  if (!select.parentNode.classList.contains("kit-multiple")) {
    const wrapper = build("span", { class: "kit-multiple" });
    select.replaceWith(wrapper);
    wrapper.append(select, build("span", { class: "kit-chips", "aria-hidden": "true" }));
  }
  const chips = select.nextElementSibling;
  chips.dataset.placeholder = select.dataset.placeholder ?? "Select…";
  chips.replaceChildren(...[...select.selectedOptions].map(({ label }) => build("span", { "data-text": label })));
}

function opensDropDown({ key, altKey }, select) {
  const arrow = key === "ArrowDown" || key === "ArrowUp";
  // In a closed multiple select, the browser's own arrow keys would throw away the choices made.
  return key === " " || key === "Enter" || key === "F4" || (arrow && (altKey || select.multiple));
}

export function startSelects() {
  const multiple = `${DROP_DOWN}[multiple]`;
  const drawAllChips = () => document.querySelectorAll(multiple).forEach(drawChips);
  onEveryRender(drawAllChips);
  addEventListener("pageshow", drawAllChips);
  document.addEventListener("reset", () => setTimeout(drawAllChips));
  for (const type of ["input", "change"]) on(type, multiple, (_, select) => drawChips(select));

  on("mousedown", DROP_DOWN, (event, select) => {
    if (event.button !== 0 || select.matches(":disabled")) return;
    event.preventDefault();
    if (hasPopup(select)) closePopup();
    else new DropDown(select);
  });
  on("keydown", DROP_DOWN, (event, select) => {
    if (event.ctrlKey || event.metaKey) return;
    if (opensDropDown(event, select)) new DropDown(select);
    else if (!(select.multiple && (event.key.length === 1 || /^(Home|End|Page)/.test(event.key)))) return;
    event.preventDefault();
  });
  // A choice made from outside, as `select_option` does, ends the round.
  on("change", DROP_DOWN, (_, select) => hasPopup(select) && closePopup());
}
