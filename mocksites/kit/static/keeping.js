// Keeps what was typed or chosen, and not saved, while another control loads the page again.
//
// The browser's own restoring is turned off: it goes by position, and brings back what was sent or has since changed.
import { showClash } from "./clashes.js";
import { onEveryRender, real } from "./dom.js";
import { basesOf, describeForm, editsOf, handBack, isHandedBack, posts, setBase } from "./edits.js";
import { fieldsOf, isChoice, isSet, sameValue, servedValue, setValues, valuesOf, withDifference } from "./fields.js";
import { rescue } from "./notices.js";
import { onSending, origin, settleSendings } from "./sending.js";
import { arrival, recall, remember } from "./tab.js";
import { live } from "./world.js";

// The forms that have gone to the server as they stand, each with its key if it has one.
const gone = new WeakMap();
let posted = false;
// An error page has none of its origin's forms, and passes what they held on.
let passedOn = {};

const pagePath = () => origin.address.split("?")[0].replace(/\/$/, "");
// Such a control stands for what the page shows, and so is never unsaved.
const submitsItself = ({ controls }) => controls[0].closest("[data-autosubmit]");
const waitsToBeSent = (form) => posts(form) && !real(form).matches("[data-autosave]");
const isShown = (form) => real(form).checkVisibility();
const isText = ({ controls }) => controls[0].matches("textarea, input:not([type]), [type=text]");

/** The form's fields are stored as they stand, so nothing of it need be kept until it changes again. */
export function markSaved(form) {
  gone.set(form, null);
}

export function markUnsaved(form) {
  gone.delete(form);
}

/** The page's forms that have fields, each under a name that it will also have in the page's next render. */
function formsByName() {
  const named = new Map();
  for (const form of document.forms) {
    const [first] = fieldsOf(form).keys();
    if (first === undefined) continue;
    const { id, action, hidden } = describeForm(form);
    const target = action.split("#")[0] || (posts(form) ? origin.address.split("?")[1] : "");
    let name = JSON.stringify([target, id || [first, posts(form) && hidden]]);
    while (named.has(name)) name += "+";
    named.set(name, form);
  }
  return named;
}

/** The texts that the user would be sorry to lose, each with its control. */
export function unsavedTexts() {
  const forms = [...document.forms].filter(waitsToBeSent);
  const edits = forms.filter((form) => !gone.has(form) && isShown(form)).flatMap(editsOf).filter(isText);
  return edits.map(({ controls, mine }) => ({ control: controls[0], text: mine.join("\n") })).filter(({ text }) => text);
}

function keep() {
  const forms = { ...passedOn };
  for (const [name, form] of formsByName()) {
    const edits = editsOf(form).filter((edit) => !submitsItself(edit));
    if (!edits.length || gone.get(form) === null) continue;
    const fields = edits.map((edit) => ({ name: edit.name, base: edit.base, mine: edit.mine, isText: isText(edit) }));
    forms[name] = { fields, key: gone.get(form), shown: isShown(form), rescued: waitsToBeSent(form) };
  }
  const { [pagePath()]: _, ...pages } = recall("unsaved");
  remember("unsaved", Object.keys(forms).length ? { ...pages, [pagePath()]: { forms, links: 0 } } : pages);
  remember("left", { path: pagePath(), posted });
}

function noteSending(form, key, submitter) {
  posted = Boolean(key);
  if (!submitter?.hasAttribute("data-aside")) gone.set(form, key);
  if (key) {
    const [name] = [...formsByName()].find(([, other]) => other === form) ?? [];
    const from = { address: origin.address, form: name, bases: basesOf(form), answered: arrival.answers };
    remember("origins", { ...recall("origins"), [key]: from });
  }
  keep();
}

/** Open whatever hid the form when the page was served. */
function reveal(form, wasSent) {
  for (let element = real(form); element; element = element.parentElement) {
    if (element.hasAttribute("hidden")) element.removeAttribute("hidden");
    if (element.matches("details:not([data-menu])")) element.open = true;
    if (element.matches("dialog:not([open])") && wasSent) element.setAttribute("data-open", "");
  }
}

function restoreForm(form, { fields, shown }, fate, wasAway) {
  const wasSent = Boolean(fate);
  const present = fieldsOf(form);
  for (const { name, base, mine } of fields) {
    const controls = present.get(name);
    if (!controls) continue;
    const theirs = valuesOf(controls, servedValue);
    if (isHandedBack(form)) setValues(controls, mine);
    else if (isSet(controls)) setValues(controls, withDifference(theirs, base, mine));
    else if (sameValue(theirs, base) || sameValue(theirs, mine)) setValues(controls, mine);
    else if (fate === "clashed") showClash(controls, mine, theirs);
    // A choice that changed while the user was away, such as an address that they added, is their later word.
    else if (posts(form) && (wasSent || !wasAway || !isChoice(controls))) {
      setValues(controls, mine);
      setBase(form, name, controls, base);
    }
  }
  if (shown) reveal(form, wasSent);
}

/** Drop what the server has saved, and find out which page this one answers for. */
function settle(pages, fates) {
  const origins = recall("origins");
  for (const [key] of [...fates].filter(([, fate]) => fate === "saved")) {
    for (const { forms } of Object.values(pages)) {
      for (const name of Object.keys(forms)) if (forms[name].key === key) delete forms[name];
    }
    // The refusals on the way to it are still in the history, but hold nothing that is unsaved.
    for (let at = origins[key]; at; at = origins[at.answered]) at.form = at.bases = null;
  }
  remember("origins", origins);
  Object.assign(origin, origins[arrival.answers]);
}

function restore() {
  const [pages, left, fates] = [recall("unsaved"), recall("left"), settleSendings()];
  settle(pages, fates);
  const { forms = {}, links = 0 } = pages[pagePath()] ?? {};
  const followed = document.referrer && !arrival.byReload && !arrival.byHistory;
  const wasAway = left.path !== pagePath();
  // A way round by one other page, such as "New address", ends in that page's form. A longer one has left for good.
  const carriesOn = followed && (!wasAway || (left.posted && links <= 1));
  if (!arrival.byHistory && !arrival.answers && !left.posted) for (const page of Object.values(pages)) page.links += 1;
  remember("unsaved", pages);

  const present = origin.form || Object.keys(forms).length ? formsByName() : new Map();
  if (present.has(origin.form)) handBack(present.get(origin.form), origin.bases);
  if (!carriesOn && !arrival.byHistory && !arrival.answers) return;
  for (const [name, kept] of Object.entries(forms)) {
    const form = present.get(name);
    // After Back, a search or a filter must say what the page shows.
    if (form && (posts(form) || !arrival.byHistory)) restoreForm(form, kept, fates.get(kept.key), wasAway);
    else if (!form && arrival.answers) passedOn[name] = kept;
    else if (!form && carriesOn && left.posted && kept.shown && kept.rescued) {
      rescue(kept.fields.filter((field) => field.isText).flatMap((field) => field.mine));
    }
  }
}

export function startKeeping() {
  onEveryRender(() => {
    for (const form of document.querySelectorAll("form:not([autocomplete=off])")) {
      real(form).setAttribute("autocomplete", "off");
    }
  });
  // For controls outside any form, and those whose own attribute outranks their form's.
  addEventListener("input", ({ target }) => "autocomplete" in target && (target.autocomplete = "off"), true);
  // A page that comes back whole from the browser's cache would still hold what it sent.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  if (!live.site || arrival.isBare) return;
  restore();
  addEventListener("input", ({ target }) => gone.delete(target.form), true);
  onSending(noteSending);
  // The next page may start before this one hears that it is hidden.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, keep);
}
