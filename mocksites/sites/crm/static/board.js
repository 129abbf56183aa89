// Dragging a card to another stage. A drop fills in the page's form, and the server does the rest.
const SLACK = 5;
let drag = null;
let swallowsClick = false;

function laneAt({ clientX: x, clientY: y }) {
  return document.elementsFromPoint(x, y).find((element) => element.matches(".lane"));
}

function begin(event) {
  swallowsClick = false;
  const card = event.target.closest("[data-card]");
  if (!card || event.button !== 0 || event.target.closest("form")) return;
  const box = card.getBoundingClientRect();
  // Read now, since a live update may replace the card before it is dropped.
  drag = { card, box, id: card.dataset.card, from: card.parentElement.dataset.stage, x: event.clientX, y: event.clientY };
}

function lift() {
  const copy = drag.card.cloneNode(true);
  for (const name of ["id", "data-card", "aria-label"]) copy.removeAttribute(name);
  copy.classList.add("carried");
  copy.inert = true;
  copy.toggleAttribute("data-keep");
  copy.style.width = `${drag.box.width}px`;
  drag.card.classList.add("lifted");
  document.body.append(copy);
  return copy;
}

function follow(event) {
  if (!drag) return;
  const [right, down] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.copy && Math.hypot(right, down) <= SLACK) return;
  drag.copy ??= lift();
  Object.assign(drag.copy.style, { left: `${drag.box.left + right}px`, top: `${drag.box.top + down}px` });
  const target = laneAt(event);
  for (const lane of document.querySelectorAll(".lane")) lane.classList.toggle("target", lane === target);
}

function giveUp() {
  swallowsClick ||= Boolean(drag?.copy);
  drag?.copy?.remove();
  for (const marked of document.querySelectorAll(".lifted, .target")) marked.classList.remove("lifted", "target");
  drag = null;
}

function drop(event) {
  if (!drag) return;
  const { id, from, copy } = drag;
  const stage = copy && laneAt(event)?.dataset.stage;
  giveUp();
  if (!stage || stage === from) return;
  const form = document.getElementById("drop");
  form.elements.card.value = id;
  form.elements.stage.value = stage;
  form.requestSubmit();
}

function swallowClick(event) {
  // Letting go over the card's own link is not a click on it.
  if (swallowsClick && event.detail) event.preventDefault();
  swallowsClick = false;
}

addEventListener("pointerdown", begin);
addEventListener("pointermove", follow);
addEventListener("pointerup", drop);
addEventListener("pointercancel", giveUp);
addEventListener("keydown", ({ key }) => key === "Escape" && giveUp());
addEventListener("click", swallowClick, true);
