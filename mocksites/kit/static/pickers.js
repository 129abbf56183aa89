// Draws date and time pickers in the page. The input stays the one control, and can still be typed into or filled.
import { Calendar } from "./calendar.js";
import { build, fire, on } from "./dom.js";
import { Listbox } from "./listbox.js";
import { closePopup, hasPopup, openPopup } from "./popup.js";
import { worldNow } from "./world.js";

const PICKED = "input:is([type=date], [type=time], [type=datetime-local]):not([data-native], [readonly], :disabled)";

const minutesOf = (time) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3, 5));
const twoDigits = (number) => String(number).padStart(2, "0");

function setPicked(input, value) {
  if (input.value === value) return;
  input.value = value;
  fire(input, "input", "change");
}

function pickAndClose(input, value) {
  closePopup();
  setPicked(input, value);
}

/** Every quarter of an hour, or every `step` if that is five minutes or more, between `min` and `max`. */
function timeChoices(input, current) {
  const { min, max } = input.type === "time" ? input : {};
  const stepped = input.step >= 300 && input.step % 60 === 0;
  const step = stepped ? input.step / 60 : 15;
  const [earliest, latest] = [minutesOf(min || "00:00"), minutesOf(max || "23:59")];
  const items = [];
  for (let minutes = stepped ? earliest % step : 0; minutes < 24 * 60; minutes += step) {
    const [late, early] = [minutes >= earliest, minutes <= latest];
    // A `min` after `max` means a range that runs through midnight.
    if (earliest <= latest ? !(late && early) : !(late || early)) continue;
    const [hour, minute] = [Math.floor(minutes / 60), twoDigits(minutes % 60)];
    const value = `${twoDigits(hour)}:${minute}`;
    const label = `${hour % 12 || 12}:${minute} ${hour < 12 ? "AM" : "PM"}`;
    items.push({ value, label, selected: value === current });
  }
  return items;
}

function buildTimes(input, current, choose) {
  const list = new Listbox({ name: "Choices", owner: input, choose: ({ value }) => choose(value) });
  list.show(timeChoices(input, current));
  return list;
}

function revealTime(list, time) {
  list.activate(list.rows.find(({ item }) => item.value >= (time || "09:00")) ?? list.rows[0]);
  const row = list.active?.element;
  if (row) list.element.scrollTop = row.offsetTop - list.element.offsetTop - 2 * row.offsetHeight;
}

function footerButton(text, enabled, action) {
  const button = build("button", { type: "button", disabled: !enabled && "" }, text);
  button.addEventListener("click", action);
  return button;
}

/** Typing goes to the input, and puts the picker away. */
function yieldToTyping(event, input) {
  if (event.target === input && /^([\dap]|Tab|Backspace|Delete|Enter)$/i.test(event.key)) closePopup();
  return false;
}

function openTimePicker(input) {
  const list = buildTimes(input, input.value, (time) => pickAndClose(input, time));
  openPopup(input, [list.element], {
    kind: "list",
    onKey: (event) => list.handleKey(event) || yieldToTyping(event, input),
    onClose: () => input.removeAttribute("aria-activedescendant"),
  });
  revealTime(list, input.value);
}

function openDatePicker(input, byKeyboard) {
  const today = worldNow().toISOString().slice(0, 10);
  const [selected, time = ""] = input.value.split("T");
  const withTime = input.type === "datetime-local";
  const choose = (day) => {
    if (!withTime) return pickAndClose(input, day);
    calendar.select(day);
    setPicked(input, `${day}T${time || "09:00"}`);
  };
  const calendar = new Calendar({ selected, today, min: input.min.slice(0, 10), max: input.max.slice(0, 10), choose });
  const times = withTime ? buildTimes(input, time, (at) => pickAndClose(input, `${calendar.cursor}T${at}`)) : null;
  const clear = footerButton("Clear", true, () => pickAndClose(input, ""));
  const now = footerButton("Today", calendar.allows(today), () => choose(today));
  calendar.element.append(build("div", { class: "kit-calendar-foot" }, clear, now));

  const panel = openPopup(input, times ? [calendar.element, times.element] : [calendar.element], {
    kind: "calendar",
    onKey(event) {
      if (event.target === times?.element) return times.handleKey(event);
      if (event.target !== input) return calendar.handleKey(event);
      if (event.key !== "ArrowDown") return yieldToTyping(event, input);
      calendar.focus();
      return true;
    },
    onClose: () => input.removeAttribute("aria-activedescendant"),
  });
  panel.setAttribute("role", "dialog");
  panel.setAttribute("aria-label", "Calendar");
  if (times) revealTime(times, time);
  if (byKeyboard) calendar.focus();
}

function togglePicker(event, input) {
  event.preventDefault();
  if (hasPopup(input)) closePopup();
  else if (input.type === "time") openTimePicker(input);
  else openDatePicker(input, event.type === "keydown");
}

export function startPickers() {
  on("click", PICKED, togglePicker);
  on("keydown", PICKED, (event, input) => {
    const { key, altKey } = event;
    if (key === " " || key === "F4" || (altKey && key === "ArrowDown")) togglePicker(event, input);
  });
  // `fill` after a click has no use for the picker. A date with a time is picked in two steps.
  on("input", PICKED, (_, input) => input.type !== "datetime-local" && hasPopup(input) && closePopup());
}
