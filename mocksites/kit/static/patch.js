// Makes the page match a newer render of itself while keeping what the user has done to it.
//
// Attributes are merged three ways: one changes only if the server changed it since its last render. That is what
// keeps an open dialog, an open menu or a class that a script toggled.
import { real } from "./dom.js";
import { controlsIn, isControl, noteServed, readControl, readMarkup, sameValue } from "./fields.js";
import { servedValue, withDifference, writeControl } from "./fields.js";
import { keyOf, pairNodes } from "./pairing.js";

const servedAttributes = new WeakMap();
// Most pages are never patched, so an element's served attributes are read only when wanted, or when one has changed.
const UNREAD = Symbol("unread");
const attributeWatcher = new MutationObserver(readBefore);
const editedControls = new WeakSet();
let reusableByKey = new Map();

const attributeNames = (element) => real(element).getAttributeNames();
const attributesOf = (element) => new Map(attributeNames(element).map((name) => [name, real(element).getAttribute(name)]));
const descendants = (element) => [...real(element).querySelectorAll("*")];
const classTokens = (value) => (value ?? "").split(/\s+/).filter(Boolean);
const servedClass = (element) => (attributesServed(element) ?? attributesOf(element)).get("class") ?? "";

// The kit wraps a multiple select in order to draw over it; the server knows only the select.
const isWrapper = (node) => real(node)?.classList?.contains("kit-multiple");
const unwrapped = (node) => (isWrapper(node) ? node.querySelector("select") : node);
const wrapped = (node) => (isWrapper(real(node).parentNode) ? node.parentNode : node);
const addedByScript = (node) => real(node).hasAttribute?.("data-keep") && !servedAttributes.has(node);

export function patchPage(page) {
  const focused = document.activeElement;
  const { selectionStart, selectionEnd, selectionDirection } = real(focused) ?? {};
  const modals = [...document.querySelectorAll("dialog:modal")];
  // Radios change one another, so the user's picks are put back once all of them have been patched.
  const picks = [...document.querySelectorAll("input[type=radio]:checked")].filter((radio) => !servedValue(radio));
  reusableByKey = new Map([...document.body.querySelectorAll("[id]")].map((element) => [keyOf(element), element]));
  reusableByKey.delete(null);

  document.title = page.title;
  patchNode(document.body, page.body);
  reusableByKey.clear();
  for (const radio of picks) radio.checked = true;

  // An element that had to move has lost these.
  for (const dialog of modals.filter((modal) => modal.isConnected && modal.open && !modal.matches(":modal"))) {
    dialog.removeAttribute("open");
    dialog.showModal();
  }
  if (real(focused)?.isConnected && document.activeElement !== focused) {
    real(focused).focus({ preventScroll: true });
    if (typeof selectionStart === "number") focused.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
  }
}

function patchNode(node, wanted) {
  if (!(node instanceof Element)) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  if (real(node).hasAttribute("data-keep") && real(wanted).matches("[data-keep], [data-autosave-status]")) return;
  // Most of a page is as it was, and the browser can tell so far sooner than pairing would.
  if (real(node).isEqualNode(wanted) && isUntouched(node) && descendants(node).every(isUntouched)) return;
  const settleValue = isControl(node) && isControl(wanted) ? guardValue(node, wanted) : null;
  patchAttributes(node, wanted);
  if (real(node).nodeName === "TEMPLATE") node.innerHTML = wanted.innerHTML;
  else if (!(real(node).isContentEditable && editedControls.has(node))) patchChildren(node, wanted);
  settleValue?.();
}

/** Whether neither a script nor the user has done anything to it. `isEqualNode` does not look into a template. */
function isUntouched(element) {
  const served = attributesServed(element);
  if (!served || editedControls.has(element) || real(element).nodeName === "TEMPLATE") return false;
  for (const [name, value] of served) if (real(element).getAttribute(name) !== value) return false;
  return attributeNames(element).length === served.size;
}

function patchAttributes(element, wanted) {
  const before = attributesServed(element) ?? attributesOf(element);
  const after = attributesOf(wanted);
  servedAttributes.set(element, after);
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    if (before.get(name) === after.get(name)) continue;
    if (name === "class") {
      real(element).classList.remove(...classTokens(before.get(name)));
      real(element).classList.add(...classTokens(after.get(name)));
    } else if (after.has(name)) {
      real(element).setAttributeNode(real(wanted).getAttributeNode(name).cloneNode());
    } else if (!(name === "open" && after.has("data-stays-open"))) {
      real(element).removeAttribute(name);
    }
  }
}

function patchChildren(parent, wantedParent) {
  if (!real(parent).firstChild && !real(wantedParent).firstChild) return;
  const present = [...real(parent).childNodes].filter((node) => !addedByScript(node)).map(unwrapped);
  const wanted = [...real(wantedParent).childNodes];
  const pairs = pairNodes(present, wanted, servedClass);
  const staying = new Set(pairs.values());
  for (const node of present) {
    if (staying.has(node)) reusableByKey.delete(keyOf(node));
    else real(wrapped(node)).remove();
  }

  let previous = null;
  for (const model of wanted) {
    const node = pairs.get(model) ?? takeFromElsewhere(model, parent);
    const placed = node ? wrapped(node) : create(model, parent);
    let next = previous ? real(previous).nextSibling : real(parent).firstChild;
    while (next && addedByScript(next)) next = real(next).nextSibling;
    // Moving a node resets its focus and scroll, so text and the siblings of the focused node move instead.
    const staysPut = real(placed).parentNode === parent && (onlyTextBetween(next, placed) || holdsFocus(placed));
    if (!staysPut) real(parent).insertBefore(placed, next);
    if (node) patchNode(node, model);
    previous = placed;
  }
}

const holdsFocus = (node) => real(node).contains(document.activeElement);

function onlyTextBetween(first, last) {
  let node = first;
  while (node && node !== last && !(node instanceof Element)) node = node.nextSibling;
  return node === last;
}

/** The element with this id in another part of the page, such as a card that changed column. */
function takeFromElsewhere(model, parent) {
  const key = keyOf(model);
  const element = reusableByKey.get(key);
  if (!element || real(element).contains(parent)) return null;
  reusableByKey.delete(key);
  return element;
}

function create(model, parent) {
  const node = document.importNode(model, true);
  if (!(node instanceof Element)) return node;
  remember(node);
  for (const inner of real(node).querySelectorAll("[id]")) {
    const existing = real(node).contains(inner) && takeFromElsewhere(inner, parent);
    if (!existing) continue;
    real(inner).replaceWith(wrapped(existing));
    patchNode(existing, inner);
  }
  return node;
}

/** Returns a function that, after the patch, gives the control the user's value if there is one, else the server's. */
function guardValue(control, wanted) {
  const [own, before, served] = [readControl(control), servedValue(control), readMarkup(wanted)];
  const keep = control.type !== "radio" && (editedControls.has(control) || !sameValue(own, before));
  // Once the server has caught up, it leads again. Not while typing goes on: its next render may be behind.
  const typing = typeof own === "string" && holdsFocus(control);
  if (sameValue(own, served) && !typing) editedControls.delete(control);
  noteServed(control, served);
  if (control.type === "select-multiple") return () => writeControl(control, withDifference(served, before, own));
  return () => writeControl(control, keep ? own : served);
}

function remember(root) {
  servedAttributes.set(root, attributesOf(root));
  for (const element of descendants(root)) servedAttributes.set(element, UNREAD);
  // On the root and not the document, so that it sees what happens to a new part before that is put in its place.
  attributeWatcher.observe(root, { subtree: true, attributes: true, attributeOldValue: true });
  for (const control of isControl(root) ? [root] : controlsIn(root)) noteServed(control);
}

/** Note the attributes that unread elements had before these changes. */
function readBefore(changes) {
  const ofUnread = changes.filter(({ target }) => servedAttributes.get(target) === UNREAD);
  for (const { target, attributeName, oldValue } of ofUnread.reverse()) {
    if (servedAttributes.get(target) === UNREAD) servedAttributes.set(target, attributesOf(target));
    if (oldValue === null) servedAttributes.get(target).delete(attributeName);
    else servedAttributes.get(target).set(attributeName, oldValue);
  }
}

function attributesServed(element) {
  if (servedAttributes.get(element) === UNREAD) readBefore(attributeWatcher.takeRecords());
  if (servedAttributes.get(element) === UNREAD) servedAttributes.set(element, attributesOf(element));
  return servedAttributes.get(element);
}

function resetToServed({ target: form }) {
  for (const control of controlsIn(document).filter((each) => each.form === form)) {
    editedControls.delete(control);
    // The browser is about to go by these, which a harness may have overwritten.
    if (control.matches("[type=checkbox], [type=radio]")) control.defaultChecked = servedValue(control);
    else if (control.matches("input")) control.defaultValue = servedValue(control);
  }
}

export function startPatching() {
  remember(document.body);
  document.addEventListener("input", (event) => editedControls.add(event.target), true);
  document.addEventListener("reset", resetToServed);
}
