// `data-shortcut="c"`, `"g i"` or `"mod+Enter"` clicks its element, or focuses it if it is a field.
import { isTextEntry, openModal, real } from "./dom.js";

const SEQUENCE_MS = 1500;
let previousStroke = { name: "", at: 0 };

function strokeName({ key, ctrlKey, metaKey, altKey }) {
  return `${ctrlKey || metaKey ? "mod+" : ""}${altKey ? "alt+" : ""}${key}`;
}

function shortcutTarget(name, focused) {
  const elements = [...(openModal() ?? document).querySelectorAll("[data-shortcut]:not(:disabled)")];
  const bound = elements.filter((element) => element.dataset.shortcut.replace(/ctrl\+/i, "mod+") === name);
  const usable = bound.filter((element) => !element.closest("dialog:not([open])"));
  const inSameForm = usable.find((element) => element.form && element.form === focused.form);
  return inSameForm ?? usable.find((element) => element.checkVisibility()) ?? usable[0];
}

function runShortcut(event) {
  if (event.defaultPrevented || event.isComposing || /^(Shift|Control|Meta|Alt)$/.test(event.key)) return;
  const name = strokeName(event);
  const focused = real(document.activeElement ?? document.body);
  if (isTextEntry(focused) && !name.startsWith("mod+")) return;
  if (name === "Enter" && focused.matches("a, button, summary, input")) return;
  if (name === "Escape" && openModal()) return;

  const continuing = event.timeStamp - previousStroke.at < SEQUENCE_MS;
  const sequence = `${previousStroke.name} ${name}`;
  const target = (continuing && shortcutTarget(sequence, focused)) || shortcutTarget(name, focused);
  previousStroke = { name: target ? "" : name, at: event.timeStamp };
  if (!target) return;
  event.preventDefault();
  if (isTextEntry(target) || target.matches("summary")) target.focus();
  if (!isTextEntry(target)) target.click();
}

export function startShortcuts() {
  addEventListener("keydown", runShortcut);
}
