// Addresses in OSWorld's style, stars that change in place, and the keys that move through a list.
import "./composer.js";

function followHashAddress() {
  if (!/^#\/[a-z]/.test(location.hash)) return;
  location.replace(document.getElementById("home").href + location.hash.slice(2));
}

/** A star is no reason to load the page again and lose one's place in it. */
async function flagInPlace(event) {
  const button = event.submitter;
  if (!button?.classList.contains("flag")) return;
  event.preventDefault();
  const options = { method: "POST", body: new FormData(event.target, button), headers: { Accept: "application/json" }, keepalive: true };
  const response = await mocksites.fetch(event.target.action, options).catch(() => null);
  if (response?.ok) mocksites.refresh();
  else mocksites.toast("That change was not saved. Try again.", "error");
}

function steerList(event) {
  const typing = event.target.matches("textarea, input:not([type=checkbox])");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const rows = [...document.querySelectorAll(".row")];
  const row = event.target.closest(".row");
  if (event.key === "j" || event.key === "k") {
    const next = row ? rows.indexOf(row) + (event.key === "j" ? 1 : -1) : 0;
    rows[next]?.querySelector(".open").focus();
  } else if (event.key === "s" && previousKey !== "g") {
    (row ?? document.querySelector(".message:last-child"))?.querySelector(".flag").click();
  } else if (event.key === "o" || event.key === "x") {
    row?.querySelector(event.key === "o" ? ".open" : "[name=ids]").click();
  } else if (row && "e#!IUlv+-".includes(event.key) && !document.querySelector("[name=ids]:checked")) {
    // The toolbar's own shortcut follows, and acts on what is selected.
    row.querySelector("[name=ids]").click();
  }
  previousKey = event.key;
}

let previousKey = "";
followHashAddress();
addEventListener("hashchange", followHashAddress);
document.addEventListener("submit", flagInPlace);
document.addEventListener("keydown", steerList);
