// Text areas in which messages are written: `data-complete` completes the word at the caret, and `data-enter-sends`.
import { fire, on, real, submitForm } from "./dom.js";
import { Listbox } from "./listbox.js";
import { closePopup, hasPopup, openPopup } from "./popup.js";
import { fetchSuggestions } from "./suggest.js";

const COMPLETE_MS = 80;
let completeTimer = null;

/** The word that ends at the caret, if it begins with one of the area's marks. */
function wordAtCaret(area) {
  const [word] = area.value.slice(0, area.selectionStart).slice(-80).match(/[^\s(]*$/);
  const isMarked = word && (area.dataset.completeAfter ?? "@").includes(word[0]);
  return isMarked && area.selectionStart === area.selectionEnd ? word : "";
}

function completeWord(area, { value }) {
  closePopup();
  const end = area.selectionStart;
  area.setRangeText(`${value} `, end - wordAtCaret(area).length, end, "end");
  fire(area, "input");
}

async function offerWords(area) {
  const word = wordAtCaret(area);
  const found = word ? await fetchSuggestions(area.dataset.complete, word) : [];
  if (document.activeElement !== area || wordAtCaret(area) !== word) return;
  // A word that is whole already must not cost a second Enter.
  if (!found.length || found.some(({ value }) => value === word)) return;

  const list = new Listbox({ name: "Suggestions", owner: area, choose: (item) => completeWord(area, item) });
  list.show(found.map((item) => ({ ...item, label: item.label ?? item.value })));
  openPopup(area, [list.element], {
    kind: "list",
    onKey(event) {
      if (event.key === "ArrowDown" || event.key === "ArrowUp") return list.steer(event);
      const takes = (event.key === "Enter" || event.key === "Tab") && !event.shiftKey && wordAtCaret(area) === word;
      if (takes) completeWord(area, list.active.item);
      return takes;
    },
    onClose: () => area.removeAttribute("aria-activedescendant"),
  });
  list.activateSelected();
}

function sendOnEnter(event, area) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.defaultPrevented) return;
  event.preventDefault();
  const hasFiles = [...real(area.form).querySelectorAll("[type=file]")].some((input) => input.files.length);
  if (area.value.trim() || hasFiles) submitForm(area.form);
}

export function startComposing() {
  on("input", "textarea[data-complete]", (_, area) => {
    clearTimeout(completeTimer);
    if (hasPopup(area)) closePopup();
    if (wordAtCaret(area)) completeTimer = setTimeout(() => offerWords(area), COMPLETE_MS);
  });
  const closeIfMoved = (_, area) => hasPopup(area) && !wordAtCaret(area) && closePopup();
  for (const type of ["keyup", "click"]) on(type, "textarea[data-complete]", closeIfMoved);
  on("keydown", "textarea[data-enter-sends]", sendOnEnter);
  document.addEventListener("submit", () => clearTimeout(completeTimer));
}
