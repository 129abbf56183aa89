// Decides which node on the page each node of a newer render stands for.
import { real } from "./dom.js";

const CONTROLS = "input:not([type=hidden]), textarea, select, [contenteditable]";

export function keyOf(node) {
  const { id, nodeName } = real(node);
  // The kit numbers elements for ARIA references; the server knows nothing of those ids.
  return id && !/^kit-\d+$/.test(id) ? `${nodeName}#${id}` : null;
}

function controlName(control) {
  const value = control.matches("[type=checkbox], [type=radio]") ? control.value : "";
  const action = real(control.form)?.getAttribute("action");
  return [control.nodeName, control.getAttribute("name"), value, action].join(" ");
}

function firstInnerKey(node) {
  for (const inner of real(node).querySelectorAll?.("[id]") ?? []) {
    if (keyOf(inner)) return `${real(node).nodeName} ${keyOf(inner)}`;
  }
  return null;
}

function controlsOf(node) {
  if (!(node instanceof Element)) return [];
  return real(node).matches(CONTROLS) ? [node] : [...real(node).querySelectorAll(CONTROLS)];
}

function controlsKey(node, pick) {
  const controls = controlsOf(node);
  return controls.length ? `${real(node).nodeName} ${pick(controls).map(controlName)}` : null;
}

/** Ways to recognise a node without an id, from the surest to the loosest. Null means "cannot tell". */
function likenesses(classOf) {
  const kind = (node) => (real(node).matches?.(CONTROLS) ? null : real(node).nodeName);
  const look = (node) => (node instanceof Element && kind(node) ? `${kind(node)}.${classOf(node)}` : null);
  return [
    firstInnerKey,
    (node) => controlsKey(node, (controls) => controls),
    (node) => controlsKey(node, (controls) => controls.slice(-1)),
    (node) => (real(node).nodeName === "OPTION" ? node.value : null),
    (node) => look(node) && `${look(node)} ${real(node).textContent}`,
    look,
    kind,
  ];
}

function pairBy(likeness, present, wanted, pairs) {
  const waiting = new Map();
  for (const node of present) {
    const key = likeness(node);
    if (key === null) continue;
    if (!waiting.has(key)) waiting.set(key, []);
    waiting.get(key).push(node);
  }
  if (!waiting.size) return;
  for (const node of wanted) {
    const match = waiting.get(likeness(node))?.shift();
    if (!match) continue;
    pairs.set(node, match);
    present.delete(match);
    wanted.delete(node);
  }
}

/** Map wanted nodes to present ones. A node with an id pairs only with the same id, a control only with its like. */
export function pairNodes(presentNodes, wantedNodes, classOf) {
  const pairs = new Map();
  pairBy(keyOf, new Set(presentNodes), new Set(wantedNodes), pairs);
  const present = new Set(presentNodes.filter((node) => !keyOf(node)));
  const wanted = new Set(wantedNodes.filter((node) => !keyOf(node)));
  for (const likeness of likenesses(classOf)) {
    if (present.size && wanted.size) pairBy(likeness, present, wanted, pairs);
  }
  return pairs;
}
