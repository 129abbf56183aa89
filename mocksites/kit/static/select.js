// Draws a select's list in the page. The select itself stays the one control, so labels, forms, the accessibility
// tree and Playwright's `select_option` need nothing special.
import { build, fire, on, onEveryRender, real } from "./dom.js";
import { Listbox } from "./listbox.js";
import { closePopup, hasPopup, openPopup, placePopup } from "./popup.js";

// A single select with a `size` is a list that the page already shows.
const DROP_DOWN = "select:not([data-native]):is([multiple], :not([size]), [size='1'])";
const TYPE_AHEAD_MS = 1000;
let typedIntoClosed = { select: null, at: 0 };

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const startingWith = (text) => (row) => folded(row.item.label).startsWith(text);
const isTyping = ({ key, ctrlKey, metaKey, altKey }) => key.length === 1 && !(ctrlKey || metaKey || altKey);

/** As in the browser's own list, a choice that was reached by keys is made however the list then closes. */
class DropDown {
  constructor(select) {
    this.select = select;
    this.typed = { text: "", at: 0 };
    this.reached = false;
    this.tabbed = false;
    this.opened = select.value;
    this.changed = false;
    this.filter = select.hasAttribute("data-search") ? this.#buildFilter() : null;
    this.empty = build("div", { class: "kit-empty" }, "No matches");
    const owner = this.filter ?? select;
    const choose = (item) => this.#choose(item);
    this.list = new Listbox({ name: "Choices", owner, multiple: select.multiple, choose });
    this.#draw();
    openPopup(select, [this.filter, this.list.element, this.empty].filter(Boolean), {
      kind: "list",
      onKey: (event) => this.handleKey(event),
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
      const text = folded(filter.value.trim());
      if (text) this.list.activate(this.list.rows.find(startingWith(text)) ?? this.list.rows[0]);
      else this.list.activateSelected();
      this.reached = Boolean(text);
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

  #set(option, selected) {
    this.reached = false;
    if (option.selected === selected) return;
    option.selected = selected;
    this.changed = true;
    fire(this.select, "input");
  }

  #choose({ option }) {
    this.#set(option, !(this.select.multiple && option.selected));
    if (this.select.multiple) this.#draw();
    else closePopup();
  }

  #finish() {
    // Not over a choice that was made from outside meanwhile, as `select_option` does.
    const stands = this.select.multiple ? this.tabbed : this.select.value === this.opened;
    if (this.reached && stands && this.list.active) this.#set(this.list.active.item.option, true);
    for (const option of this.select.options) option.removeAttribute("aria-hidden");
    this.select.removeAttribute("aria-expanded");
    this.select.removeAttribute("aria-activedescendant");
    // One change for a whole round of ticking, so that `data-autosubmit` does not cut it short.
    if (this.changed) fire(this.select, "change");
  }

  handleKey(event) {
    const { key, altKey } = event;
    const { list, select, filter } = this;
    const isTypingAhead = this.typed.text && event.timeStamp - this.typed.at <= TYPE_AHEAD_MS;
    if (key === "Tab" || (altKey && /^Arrow(Up|Down)$/.test(key))) {
      this.tabbed = true;
      closePopup();
      // The browser's own list gives the focus back to its select. Its multiple select is no list to leave.
      return !(select.multiple && key === "Tab");
    }
    if (key === "Enter" || (key === " " && select.multiple && !(filter ? filter.value : isTypingAhead))) {
      if (list.active) this.#choose(list.active.item);
    } else if (filter?.value && /^(Home|End)$/.test(key)) {
      return false;
    } else if (list.steer(event)) {
      // Among tick boxes the arrows only look around.
      this.reached = !select.multiple;
    } else if (!filter && isTyping(event)) {
      this.#typeAhead(event, isTypingAhead ? this.typed.text : "");
    } else {
      return !filter && key.startsWith("Arrow");
    }
    return true;
  }

  /** A first letter, or the same one again, finds the next choice that starts so. More letters spell one out. */
  #typeAhead({ key, timeStamp }, earlier) {
    const letter = folded(key);
    const cycles = [...earlier].every((each) => each === letter);
    this.typed = { text: earlier + letter, at: timeStamp };
    const { rows, active } = this.list;
    const from = rows.indexOf(active) + (cycles ? 1 : 0);
    const row = [...rows.slice(from), ...rows.slice(0, from)].find(startingWith(cycles ? letter : this.typed.text));
    if (!row) return;
    this.list.activate(row);
    this.reached = true;
  }
}

/** Show a multiple select's choices as chips. They are drawn by CSS, so they add no text to its label. */
function drawChips(select) {
  if (!real(select.parentNode).classList.contains("kit-multiple")) {
    const wrapper = build("span", { class: "kit-multiple" });
    select.replaceWith(wrapper);
    wrapper.append(select, build("span", { class: "kit-chips", "aria-hidden": "true" }));
  }
  const chips = select.nextElementSibling;
  chips.dataset.placeholder = select.dataset.placeholder ?? "Select…";
  chips.replaceChildren(...[...select.selectedOptions].map(({ label }) => build("span", { "data-text": label })));
}

function openByKey(event, select) {
  const { key, altKey, timeStamp } = event;
  if (event.ctrlKey || event.metaKey) return;
  // The browser finds what is typed into a closed select, spaces and all.
  const isTypingAhead = typedIntoClosed.select === select && timeStamp - typedIntoClosed.at < TYPE_AHEAD_MS - 10;
  if (!select.multiple && isTyping(event) && (key !== " " || isTypingAhead)) {
    typedIntoClosed = { select, at: timeStamp };
    return;
  }
  // In a closed multiple select, the browser's own keys would throw away the choices made.
  const steers = /^(Arrow(Up|Down)|Home|End|Page)/.test(key) && (select.multiple || (altKey && key.startsWith("Arrow")));
  const types = select.multiple && isTyping(event) && key !== " ";
  if (!(steers || types || key === " " || key === "Enter" || key === "F4")) return;
  const dropDown = new DropDown(select);
  // A filter has the focus by now, and so gets the letter.
  if (!types || dropDown.handleKey(event)) event.preventDefault();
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
  on("keydown", DROP_DOWN, openByKey);
  on("focusout", DROP_DOWN, () => (typedIntoClosed = { select: null, at: 0 }));
  // A choice made from outside, as `select_option` does, ends the round.
  on("change", DROP_DOWN, (_, select) => hasPopup(select) && closePopup());
}
