// Building elements and listening for events on elements that may not exist yet.

let lastGeneratedId = 0;

const FORM_MEMBERS = {
  get(form, name) {
    const member = Reflect.get(HTMLFormElement.prototype, name, form);
    return typeof member === "function" ? member.bind(form) : member;
  },
};

/**
 * A control named "id", "matches" or "firstChild" hides that member of its form. So whatever may be a form is read
 * through this, which gives the form's real members. It is for reading alone: pass on and compare the node itself.
 */
export const real = (node) => (node instanceof HTMLFormElement ? new Proxy(node, FORM_MEMBERS) : node);

/** Make an element. Strings among the children stay text; null and false attributes are left out. */
export function build(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/** Call `handler(event, element)` for events that start inside an element that matches `selector`. */
export function on(type, selector, handler, options) {
  const listener = (event) => {
    const element = real(event.target).closest?.(selector);
    if (element) handler(event, element);
  };
  document.addEventListener(type, listener, options);
}

/** Run `enhance` now and after each live update. */
export function onEveryRender(enhance) {
  enhance();
  document.addEventListener("mocksites:updated", enhance);
}

export function fire(element, ...types) {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true }));
}

export function idOf(element) {
  element.id ||= `kit-${++lastGeneratedId}`;
  return element.id;
}

export function submitForm(form, submitter) {
  real(form).requestSubmit(submitter?.form === form ? submitter : undefined);
}

export function isTextEntry(element) {
  const pressable = "[type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=file]";
  return real(element).isContentEditable || real(element).matches(`textarea, select, input:not(${pressable})`);
}

export function openModal() {
  return [...document.querySelectorAll("dialog:modal")].at(-1);
}
