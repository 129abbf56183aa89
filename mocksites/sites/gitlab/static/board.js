// Dragging a card to another list does what its "Move to" menu does.

let dragged = null;
const listUnder = (event) => dragged && event.target.closest?.(".board-list");
const clear = () => document.querySelector(".board-list.over")?.classList.remove("over");

document.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.(".board-card[draggable=true]");
});

document.addEventListener("dragover", (event) => {
  const list = listUnder(event);
  if (!list) return;
  event.preventDefault();
  clear();
  list.classList.add("over");
});

document.addEventListener("drop", (event) => {
  const list = listUnder(event);
  if (!list) return;
  event.preventDefault();
  if (list.contains(dragged)) return;
  const menu = dragged.querySelector("select");
  menu.value = list.dataset.list;
  menu.form.requestSubmit();
});

document.addEventListener("dragend", () => {
  dragged = null;
  clear();
});
