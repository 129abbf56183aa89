// Choosing a colour shows the product in it.
document.addEventListener("change", ({ target }) => {
  if (target.dataset.picture) document.getElementById("picture").src = target.dataset.picture;
});
