// Choosing a colour shows the product in it.
document.addEventListener("change", ({ target }) => {
  if (target.dataset.picture) document.getElementById("picture").src = target.dataset.picture;
});

// A button on a product card reloads the list, which should stay where it was.
document.addEventListener("submit", ({ target }) => {
  if (target.closest(".card")) sessionStorage.setItem("list-position", JSON.stringify([location.href, scrollY]));
});
const [address, position] = JSON.parse(sessionStorage.getItem("list-position") ?? "[]");
sessionStorage.removeItem("list-position");
if (address === location.href) scrollTo(0, position);
