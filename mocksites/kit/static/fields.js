// What a form's controls hold, and what the server gave them.
//
// A field is the controls of one form that share a name, and its values are the list that they would send.

import { real } from "./dom.js";

const CONTROL = "textarea, select, input:not([type=hidden], [type=file], [type=submit], [type=button], [type=reset])";
const TICKED = "[type=checkbox], [type=radio]";

// Not read from the attributes when it is wanted: harnesses write what a control holds into them.
const served = new WeakMap();

export const isControl = (node) => real(node).matches(CONTROL);
export const controlsIn = (root) => [...real(root).querySelectorAll(CONTROL)];
export const sameValue = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A list of values for a select, whether a box is ticked, or else the text. */
export function readControl(control) {
  if (control.nodeName === "SELECT") return [...control.selectedOptions].map((option) => option.value);
  return control.matches(TICKED) ? control.checked : control.value;
}

export function writeControl(control, value) {
  if (sameValue(readControl(control), value)) return;
  if (typeof value === "boolean") control.checked = value;
  else if (typeof value === "string") control.value = value;
  else for (const option of control.options) option.selected = value.includes(option.value);
}

/** What the markup gives a control. */
export function readMarkup(control) {
  if (control.nodeName !== "SELECT") return control.matches(TICKED) ? control.defaultChecked : control.defaultValue;
  const options = [...control.options];
  const marked = options.filter((option) => option.defaultSelected).map((option) => option.value);
  if (control.multiple) return marked;
  const first = control.size > 1 ? null : options.find((option) => !option.matches(":disabled"));
  return marked.length || !first ? marked.slice(-1) : [first.value];
}

export const servedValue = (control) => served.get(control) ?? readMarkup(control);
export const noteServed = (control, value = readMarkup(control)) => served.set(control, value);

/** A form's fields by name. Passwords are left out, so that none is ever kept. */
export function fieldsOf(form) {
  const fields = new Map();
  for (const control of real(form).elements) {
    if (!control.name || !isControl(control) || control.type === "password") continue;
    if (!fields.has(control.name)) fields.set(control.name, []);
    fields.get(control.name).push(control);
  }
  return fields;
}

export function valuesOf(controls, read = readControl) {
  return controls.flatMap((control) => {
    const value = read(control);
    return typeof value !== "boolean" ? value : value ? control.value : [];
  });
}

export function setValues(controls, values) {
  const texts = [...values];
  for (const control of controls) {
    if (control.matches(TICKED)) writeControl(control, values.includes(control.value));
    else if (control.multiple && control.options) writeControl(control, values);
    else if (!control.options) writeControl(control, texts.shift() ?? "");
    else if ([...control.options].some((option) => option.value === texts[0])) writeControl(control, [texts.shift()]);
  }
}

export const isSet = (controls) => controls.every((control) => control.matches("[type=checkbox], select[multiple]"));
export const isChoice = (controls) => controls.every((control) => control.matches(`select, ${TICKED}`));

/** `theirs`, with what `mine` added to `base` and without what it took away. */
export function withDifference(theirs, base, mine) {
  const kept = theirs.filter((value) => mine.includes(value) || !base.includes(value));
  return [...new Set([...kept, ...mine.filter((value) => !base.includes(value))])];
}
