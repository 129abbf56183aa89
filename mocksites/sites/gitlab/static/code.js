// The file editor: line numbers, licence templates and the preview of changes.

const byId = (id) => document.getElementById(id);

function number(area) {
  const gutter = area.previousElementSibling;
  const count = area.value.split("\n").length;
  // Two spare lines let the gutter scroll as far as a text box with a horizontal scroll bar does.
  gutter.textContent = `${Array.from({ length: count }, (_, index) => index + 1).join("\n")}\n\n\n`;
  gutter.scrollTop = area.scrollTop;
}

function offerMergeRequest() {
  const branch = document.querySelector("[data-current-branch]");
  const offer = byId("offer-merge-request");
  if (offer) offer.hidden = branch.value.trim() === branch.dataset.currentBranch;
}

async function showPane(button) {
  const url = button.dataset.pane === "write" ? null : button.dataset.pane;
  if (url) {
    const response = await mocksites.fetch(url, { method: "POST", body: new FormData(button.form) });
    const answer = await response.json().catch(() => null);
    if (!answer?.html) return mocksites.toast("The changes could not be shown.", "error");
    byId("preview-pane").innerHTML = answer.html;
  }
  byId("preview-pane").hidden = !url;
  byId("write-pane").hidden = Boolean(url);
  for (const tab of button.parentElement.children) tab.setAttribute("aria-pressed", tab === button);
}

function applyLicense(select) {
  const { text } = select.selectedOptions[0].dataset;
  if (!text) return;
  const { content, file_name: name } = select.form.elements;
  name.value ||= "LICENSE";
  content.value = text;
  number(content);
  select.form.querySelector("[data-pane=write]")?.click();
}

// Shows the form again for the new choice, whatever else is still unfilled.
function reloadWith(select) {
  const query = new URLSearchParams(new FormData(select.form));
  query.set(select.dataset.reloadWith, "true");
  location.search = query;
}

const isEditor = (target) => target.matches?.(".code-editor textarea");

document.addEventListener("input", ({ target }) => (isEditor(target) ? number(target) : offerMergeRequest()));
document.addEventListener("scroll", ({ target }) => {
  if (isEditor(target)) target.previousElementSibling.scrollTop = target.scrollTop;
}, true);
document.addEventListener("change", ({ target }) => {
  if (target.id === "license") applyLicense(target);
  if (target.dataset.reloadWith) reloadWith(target);
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-pane]")) showPane(target);
  if (target.matches(".clone textarea")) target.select();
});

document.querySelectorAll(".code-editor textarea").forEach(number);
offerMergeRequest();
byId("line-body")?.focus({ preventScroll: true });
