// Opening and closing `<dialog>`, and `data-confirm`, which asks in the page where `window.confirm` would not show.
import { build, idOf, on, onEveryRender, real, submitForm } from "./dom.js";
import { raiseToasts } from "./toasts.js";

const openedOnArrival = new WeakSet();
let confirmed = false;

function showDialog(dialog) {
  if (!dialog.open) dialog.showModal();
  raiseToasts();
}

/** Ask a question in a modal dialog. Resolves to whether it was confirmed. */
export function confirmInPage(question, label = "Confirm") {
  const text = build("p", {}, question);
  const cancel = build("button", { type: "button" }, "Cancel");
  const accept = build("button", { type: "button", class: "kit-primary", autofocus: "" }, label);
  const attributes = { class: "kit-confirm", "aria-labelledby": idOf(text), "data-keep": "" };
  const dialog = build("dialog", attributes, text, build("div", { class: "kit-buttons" }, cancel, accept));
  document.body.append(dialog);
  showDialog(dialog);
  return new Promise((resolve) => {
    const answer = (yes) => {
      dialog.close();
      dialog.remove();
      resolve(yes);
    };
    accept.addEventListener("click", () => answer(true));
    cancel.addEventListener("click", () => answer(false));
    dialog.addEventListener("close", () => answer(false));
  });
}

async function askFirst(event, asker, repeat) {
  if (confirmed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const { confirm: question, confirmLabel } = real(asker).dataset;
  if (!(await confirmInPage(question, confirmLabel))) return;
  confirmed = true;
  try {
    repeat();
  } finally {
    confirmed = false;
  }
}

function prepareDialog(dialog) {
  const heading = dialog.querySelector("h1, h2, h3, h4");
  if (heading && !dialog.hasAttribute("aria-label") && !dialog.hasAttribute("aria-labelledby")) {
    dialog.setAttribute("aria-labelledby", idOf(heading));
  }
  if (dialog.hasAttribute("data-open") && !openedOnArrival.has(dialog)) {
    openedOnArrival.add(dialog);
    showDialog(dialog);
  }
}

export function startDialogs() {
  onEveryRender(() => document.querySelectorAll("dialog").forEach(prepareDialog));
  on("click", "[data-open-dialog]", (event, opener) => {
    event.preventDefault();
    showDialog(document.getElementById(opener.dataset.openDialog));
  });
  on("click", "dialog [data-close-dialog]", (event, closer) => {
    event.preventDefault();
    closer.closest("dialog").close();
  });

  // Submit buttons are asked about on submit, after the browser has checked the form's fields.
  const askOnClick = (event, asker) => {
    if (!(asker.form && asker.type === "submit")) askFirst(event, asker, () => asker.click());
  };
  const askOnSubmit = (event, form) => {
    const asker = [event.submitter, form].find((element) => real(element)?.hasAttribute("data-confirm"));
    if (asker) askFirst(event, asker, () => submitForm(form, event.submitter));
  };
  on("click", "[data-confirm]:not(form)", askOnClick, true);
  on("submit", "form", askOnSubmit, true);
}
