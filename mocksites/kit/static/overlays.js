// A scenario's overlays: tells the world how each was answered, and moves pop-ups on the world's clock.
import { on, onEveryRender } from "./dom.js";
import { refresh } from "./live.js";
import { fetchInWorld, worldNow } from "./world.js";

async function answerOverlay(overlay, answer) {
  // One answer for a double click.
  if (overlay.hasAttribute("aria-busy")) return;
  overlay.setAttribute("aria-busy", "true");
  const options = { method: "POST", body: new URLSearchParams({ answer }), keepalive: true };
  await fetchInWorld(overlay.dataset.answerUrl, options).catch(() => null);
  overlay.remove();
  refresh();
}

function movePopups() {
  for (const overlay of document.querySelectorAll(".kit-overlay-popup")) {
    const positions = JSON.parse(overlay.dataset.positions);
    const seconds = Math.max(0, worldNow() - Date.parse(overlay.dataset.since)) / 1000;
    const [left, top] = positions[Math.floor(seconds / overlay.dataset.every) % positions.length];
    // Shifted back by the same share of its own size, it is inside the window from 0 to 100.
    Object.assign(overlay.style, { left: `${left}%`, top: `${top}%`, translate: `${-left}% ${-top}%` });
  }
}

export function startOverlays() {
  on("click", ".kit-overlay [data-answer]", (_, button) => {
    answerOverlay(button.closest(".kit-overlay"), button.dataset.answer);
  });
  on("close", "dialog.kit-overlay", (_, overlay) => answerOverlay(overlay, "dismiss"), true);
  onEveryRender(movePopups);
  setInterval(movePopups, 100);
}
