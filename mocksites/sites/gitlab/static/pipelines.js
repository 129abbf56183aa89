// The pipeline editor's linter, rows of variables, and following a log as it grows.

const byId = (id) => document.getElementById(id);
let lintTimer;

async function lint(form) {
  const text = form.elements.content.value;
  const response = await mocksites.fetch(form.dataset.lint, { method: "POST", body: new FormData(form) });
  const answer = await response.json().catch(() => null);
  if (form.elements.content.value !== text) return;
  if (!answer?.verdict) return byId("ci-verdict").replaceChildren("The configuration could not be checked.");
  byId("ci-verdict").innerHTML = answer.verdict;
  byId("ci-outline").innerHTML = answer.outline;
}

function showPane(id) {
  for (const tab of document.querySelectorAll("[data-ci-pane]")) {
    tab.setAttribute("aria-pressed", tab.dataset.ciPane === id);
    byId(tab.dataset.ciPane).hidden = tab.dataset.ciPane !== id;
  }
}

function offerAnotherVariable(row) {
  const next = row.cloneNode(true);
  for (const field of next.querySelectorAll("input")) field.value = "";
  row.after(next);
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".ci-variable:last-child input")) offerAnotherVariable(target.parentElement);
  if (!target.matches("#ci-write textarea")) return;
  clearTimeout(lintTimer);
  lintTimer = setTimeout(lint, 300, target.form);
});

document.addEventListener("change", ({ target }) => {
  const text = target.id === "ci-template" && target.selectedOptions[0].dataset.text;
  if (!text) return;
  target.form.elements.content.value = text;
  target.form.elements.content.dispatchEvent(new Event("input", { bubbles: true }));
  showPane("ci-write");
});

document.addEventListener("click", ({ target }) => target.dataset.ciPane && showPane(target.dataset.ciPane));

// The end of a log stays in view, unless the reader has scrolled away from it.
const logEnd = () => byId("job-log")?.getBoundingClientRect().bottom ?? 0;
let following = logEnd() <= innerHeight;
document.addEventListener("scroll", () => (following = logEnd() <= innerHeight + 40));
document.addEventListener("mocksites:updated", () => {
  if (following && logEnd() > innerHeight) byId("job-log").scrollIntoView({ block: "end" });
});
