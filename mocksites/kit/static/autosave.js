// `<form data-autosave="URL">` posts its fields as they are typed, one request at a time.
import { build, on, real, submitForm } from "./dom.js";
import { markSaved, markUnsaved } from "./keeping.js";
import { fetchInWorld } from "./world.js";

const AUTOSAVE_MS = 600;
const CHOICE_MS = 30;
const KEEPALIVE_BYTES = 60_000;
const unsaved = new Map();
const saving = new Map();

function showSaveStatus(form, text) {
  for (const status of real(form).querySelectorAll("[data-autosave-status]")) {
    status.setAttribute("data-keep", "");
    status.textContent = text;
  }
}

function saveSoon(form, delay) {
  clearTimeout(unsaved.get(form));
  unsaved.set(form, setTimeout(() => save(form), delay));
}

function dropUnsaved(form) {
  clearTimeout(unsaved.get(form));
  unsaved.delete(form);
}

function save(form) {
  // The first save may name the draft that later ones must update.
  if (saving.has(form)) return saveSoon(form, CHOICE_MS);
  dropUnsaved(form);
  saving.set(form, postFields(form).finally(() => saving.delete(form)));
}

async function postFields(form) {
  const body = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  const keepalive = body.toString().length < KEEPALIVE_BYTES;
  const options = { method: "POST", body, keepalive, headers: { Accept: "application/json" } };
  showSaveStatus(form, "Saving…");
  markSaved(form);
  const response = await fetchInWorld(real(form).dataset.autosave, options).catch(() => null);
  const reply = (await response?.json().catch(() => null)) ?? {};
  if (!response?.ok) {
    markUnsaved(form);
    return showSaveStatus(form, `Not saved. ${reply.detail ?? ""}`);
  }
  for (const [name, value] of Object.entries(reply.fields ?? {})) {
    const field = real(form).querySelector(`[name="${CSS.escape(name)}"]`);
    if (field) field.value = value;
    else real(form).append(build("input", { type: "hidden", name, value, "data-keep": "" }));
  }
  showSaveStatus(form, reply.status ?? "Saved");
  real(form).dispatchEvent(new CustomEvent("mocksites:saved", { bubbles: true, detail: reply }));
}

const waitingForms = (except) => [...new Set([...unsaved.keys(), ...saving.keys()])].filter((form) => form !== except);

async function saveNow(form) {
  await saving.get(form);
  if (unsaved.has(form)) save(form);
  await saving.get(form);
}

// The next page is made from what is saved, so a link or another form waits for the save.
async function followAfterSaves(event) {
  const link = real(event.target).closest?.("a[href]:not([target], [download], [href^='#'])");
  const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !isPlain || !waitingForms().length) return;
  event.preventDefault();
  await Promise.all(waitingForms().map(saveNow));
  location.assign(link.href);
}

async function submitAfterOtherSaves(event) {
  const { target: form, submitter } = event;
  if (!waitingForms(form).length) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  await Promise.all(waitingForms(form).map(saveNow));
  submitForm(form, submitter);
}

export function startAutosave() {
  addEventListener("click", followAfterSaves);
  addEventListener("submit", submitAfterOtherSaves, true);
  document.addEventListener("input", ({ target }) => {
    const form = target.form ?? target.closest("form");
    if (!real(form)?.hasAttribute("data-autosave") || target.type === "file") return;
    // A choice is complete as soon as it is made, and the page may be waiting to show what follows from it.
    saveSoon(form, target.matches("select, [type=radio], [type=checkbox], [type=hidden]") ? CHOICE_MS : AUTOSAVE_MS);
  });
  const submitAfterSave = (event, form) => {
    if (event.defaultPrevented) return;
    dropUnsaved(form);
    if (!saving.has(form)) return;
    // A save that landed after the submission would bring a sent draft back.
    event.preventDefault();
    saving.get(form).then(() => submitForm(form, event.submitter));
  };
  on("submit", "form[data-autosave]", submitAfterSave);
  addEventListener("pagehide", () => {
    for (const form of [...unsaved.keys()]) {
      dropUnsaved(form);
      postFields(form);
    }
  }, true);
}
