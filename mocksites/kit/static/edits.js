// What the user has changed in a form, and what each field held when they began: its base.
import { real } from "./dom.js";
import { fieldsOf, isSet, sameValue, servedValue, valuesOf } from "./fields.js";

// Only the bases that are not simply what the server last gave.
const olderBases = new WeakMap();
// Forms that the server has handed back as they were typed, so that what it gave them says nothing of what is stored.
const handedBack = new WeakSet();

export const posts = (form) => real(form).matches("[method=post i]");
export const hasOlderBase = (form) => !handedBack.has(form) && olderBases.get(form)?.size > 0;
export const isHandedBack = (form) => handedBack.has(form);

const baseOf = (form, name, controls) => olderBases.get(form)?.get(name) ?? valuesOf(controls, servedValue);

export function setBase(form, name, controls, base) {
  if (!olderBases.has(form)) olderBases.set(form, new Map());
  if (sameValue(base, valuesOf(controls, servedValue))) olderBases.get(form).delete(name);
  else olderBases.get(form).set(name, base);
}

export function handBack(form, bases) {
  handedBack.add(form);
  olderBases.set(form, new Map(Object.entries(bases)));
}

export function basesOf(form) {
  const sent = [...fieldsOf(form)].filter(([, controls]) => controls.some((control) => !control.matches(":disabled")));
  return Object.fromEntries(sent.map(([name, controls]) => [name, baseOf(form, name, controls)]));
}

/** `{name, controls, base, mine}` for each field that the user has changed. */
export function editsOf(form) {
  const fields = [...fieldsOf(form)].map(([name, controls]) => {
    return { name, controls, base: baseOf(form, name, controls), mine: valuesOf(controls) };
  });
  return fields.filter(({ base, mine }) => !sameValue(base, mine));
}

/** Run `patch`, which gives fields the server's newer values. One that it leaves as the user had it keeps its base. */
export function keepingBases(patch) {
  const before = [...document.forms].filter((form) => !handedBack.has(form)).map((form) => [form, basesOf(form)]);
  patch();
  for (const [form, bases] of before) {
    olderBases.delete(form);
    for (const [name, controls] of fieldsOf(form)) {
      const agrees = isSet(controls) || sameValue(valuesOf(controls), valuesOf(controls, servedValue));
      if (Object.hasOwn(bases, name) && !agrees) setBase(form, name, controls, bases[name]);
    }
  }
}

/** How a form is known in another render of its page: by its id, or else by where it goes and with what. */
export function describeForm(form) {
  const controls = [...real(form).elements];
  const hidden = controls.filter(({ type, name }) => type === "hidden" && name).map(({ name, value }) => [name, value]);
  return { id: real(form).getAttribute("id") ?? "", action: real(form).getAttribute("action") ?? "", hidden };
}

export function startEdits() {
  document.addEventListener("reset", ({ target }) => handedBack.has(target) || olderBases.delete(target));
}
