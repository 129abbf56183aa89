// `<time data-countdown="ISO">` counts down on the world's clock.
import { onEveryRender } from "./dom.js";
import { refresh } from "./live.js";
import { worldNow } from "./world.js";

const stillCounting = new WeakSet();

function spellRemaining(seconds) {
  const days = Math.floor(seconds / 86_400);
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return days ? `${days}d ${clock}` : clock;
}

function tickCountdowns() {
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.max(0, Math.ceil((Date.parse(element.dataset.countdown) - worldNow()) / 1000));
    if (Number.isNaN(seconds)) continue;
    const text = spellRemaining(seconds);
    if (element.textContent !== text) element.textContent = text;
    if (seconds > 0) stillCounting.add(element);
    // What a page shows may depend on the time alone, which changes no data and so wakes no page.
    else if (stillCounting.delete(element)) refresh();
  }
}

export function startCountdowns() {
  onEveryRender(tickCountdowns);
  setInterval(tickCountdowns, 250);
}
