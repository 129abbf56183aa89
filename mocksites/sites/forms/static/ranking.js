// Puts a ranking in order by dragging, by the arrow keys or by each item's buttons.
let dragged = null;

const itemAt = (target) => target.closest?.("[data-ranking] li");
const placeOf = (item) => [...item.parentElement.children].indexOf(item);

/** Moves the neighbours rather than the item, which so keeps its focus and its hold on the pointer. */
function moveTo(item, place) {
  while (placeOf(item) > place && item.previousElementSibling) item.after(item.previousElementSibling);
  while (placeOf(item) < place && item.nextElementSibling) item.before(item.nextElementSibling);
}

function settle(item) {
  const news = `${item.ariaLabel} is now ${placeOf(item) + 1} of ${item.parentElement.children.length}`;
  item.closest("[data-ranking]").querySelector("[aria-live]").textContent = news;
  item.querySelector("input").dispatchEvent(new Event("input", { bubbles: true }));
}

function step(item, by) {
  moveTo(item, placeOf(item) + by);
  settle(item);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-ranking] [data-move]");
  if (button) step(itemAt(button), Number(button.dataset.move));
});

document.addEventListener("keydown", (event) => {
  const [item, by] = [itemAt(event.target), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
  if (!item || !by) return;
  event.preventDefault();
  step(item, by);
});

document.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || event.target.closest("button")) return;
  dragged = itemAt(event.target);
  dragged?.classList.add("dragged");
});

document.addEventListener("pointermove", ({ clientY }) => {
  if (!dragged) return;
  const items = [...dragged.parentElement.children];
  const under = items.findIndex((item) => clientY <= item.getBoundingClientRect().bottom);
  moveTo(dragged, under < 0 ? items.length : under);
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    if (!dragged) return;
    dragged.classList.remove("dragged");
    settle(dragged);
    dragged = null;
  });
}
