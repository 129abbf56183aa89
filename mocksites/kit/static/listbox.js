// A list of choices inside a popup, steered from a control that keeps the focus.
import { build, idOf } from "./dom.js";

const LIST_STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

export class Listbox {
  /** `choose(item)` is called with the item that was clicked or entered. */
  constructor({ name, owner, multiple = false, choose }) {
    const attributes = { class: "kit-list", role: "listbox", "aria-label": name, tabindex: "0" };
    this.element = build("div", { ...attributes, "aria-multiselectable": multiple && "true" });
    this.owner = owner;
    this.choose = choose;
    this.rows = [];
    this.active = null;
  }

  /** Items are `{value, label, detail?, group?, selected?, disabled?}`. The active one stays active if it remains. */
  show(items) {
    const activeValue = this.active?.item.value;
    const { scrollTop } = this.element;
    this.element.replaceChildren();
    this.rows = [];
    let section = this.element;
    let group;
    for (const item of items) {
      if (item.group !== group) {
        group = item.group;
        section = group ? this.#addGroup(group) : this.element;
      }
      section.append(this.#buildRow(item));
    }
    this.element.scrollTop = scrollTop;
    this.activate(this.rows.find(({ item }) => item.value === activeValue), false);
  }

  #addGroup(name) {
    const heading = build("div", { class: "kit-group", "aria-hidden": "true" }, name);
    return this.element.appendChild(build("div", { role: "group", "aria-label": name }, heading));
  }

  #buildRow(item) {
    const states = { "aria-selected": String(Boolean(item.selected)), "aria-disabled": item.disabled && "true" };
    const element = build("div", { class: "kit-option", role: "option", ...states }, build("span", {}, item.label));
    if (item.detail) element.append(" ", build("small", {}, item.detail));
    if (item.disabled) return element;
    const row = { item, element };
    this.rows.push(row);
    element.addEventListener("click", () => {
      this.activate(row, false);
      this.choose(item);
    });
    return element;
  }

  activate(row, reveal = true) {
    this.active?.element.classList.remove("kit-active");
    this.active = row ?? null;
    if (!row) return this.owner.removeAttribute("aria-activedescendant");
    row.element.classList.add("kit-active");
    this.owner.setAttribute("aria-activedescendant", idOf(row.element));
    if (reveal) row.element.scrollIntoView({ block: "nearest" });
  }

  activateSelected() {
    this.activate(this.rows.find(({ item }) => item.selected) ?? this.rows[0]);
  }

  /** Returns whether the key was one of the list's. */
  handleKey({ key }) {
    if (key in LIST_STEPS) {
      const index = this.rows.indexOf(this.active) + LIST_STEPS[key];
      this.activate(this.rows[Math.max(0, Math.min(index, this.rows.length - 1))]);
      return true;
    }
    if (key !== "Enter" || !this.active) return false;
    this.choose(this.active.item);
    return true;
  }
}
