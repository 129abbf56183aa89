// Gives each form that posts a key, by which the server knows a repeat, and the bases by which it merges an edit.
//
// The same request gets the same key while the user has not seen what came of it, or has only gone back to it.
import { real } from "./dom.js";
import { basesOf, describeForm, hasOlderBase, isHandedBack, posts } from "./edits.js";
import { fieldsOf } from "./fields.js";
import { arrival, recall, remember, servedAddress } from "./tab.js";
import { clearToasts, toast } from "./toasts.js";
import { live, requestText } from "./world.js";

const REPEATED = "You had already sent this, so it was not done a second time.";

const newKey = () => [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => (byte % 36).toString(36)).join("");
const thisPage = newKey();
const historyEntry = () => window.navigation?.currentEntry?.id ?? null;
const keysOf = new WeakMap();
let submission = null;
let listener = () => {};

/** The page whose forms these are. The answer to a form stands in for the page that sent it. */
export const origin = { address: servedAddress, form: null, bases: null };

/** Call `listen(form, key, submitter)` when a form really goes. A form that does not post has no key. */
export function onSending(listen) {
  listener = listen;
}

/** What the server said of a key, which it does once: "saved", "repeated", "unsaved", "clashed" or "stayed". */
function takeFate(key) {
  const fate = document.cookie.match(new RegExp(`(?:^|; )sent_${key}=(\\w+)`))?.[1];
  if (fate) document.cookie = `sent_${key}=; Max-Age=0; Path=/`;
  return fate;
}

function digestOf(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length}.${hash}`;
}

function keyFor(form, request, button) {
  const sendings = recall("sendings");
  const isRepeat = ([key, earlier]) => {
    if (earlier.request !== request) return false;
    if (earlier.page === thisPage) return keysOf.get(form) === key && !document.cookie.includes(`sent_${key}=stayed`);
    // A button that reads differently now, as a toggle does, is meant to undo or redo.
    return earlier.button === button && (!earlier.seen || (arrival.byHistory && earlier.entry === historyEntry()));
  };
  const [key, earlier] = Object.entries(sendings).find(isRepeat) ?? [newKey()];
  // Whatever an earlier page sent may be undone by this, and so may rightly be sent again.
  const own = Object.entries(sendings).filter(([other, { page }]) => page === thisPage && other !== key);
  const again = Boolean(earlier && (earlier.again || earlier.page !== thisPage));
  const sending = { request, button, again, page: thisPage, entry: historyEntry() };
  remember("sendings", { ...Object.fromEntries(own), [key]: sending });
  keysOf.set(form, key);
  return key;
}

function baseField(form, submitter) {
  // A form that saves itself, or that live updates leave alone, knows better than the page what is stored.
  const ownsItsFields = real(form).matches("[data-autosave]") || (real(form).closest("[data-keep]") && !hasOlderBase(form));
  if (ownsItsFields || submitter?.hasAttribute("data-aside") || !fieldsOf(form).size) return null;
  // Without the bases that it was sent with, what was typed would pass for what was stored.
  if (arrival.isBare || (arrival.answers && !origin.bases)) return null;
  const isCurrent = !arrival.answers && !hasOlderBase(form) && !isHandedBack(form);
  const stamp = isCurrent ? live.stamp : "";
  return JSON.stringify({ page: origin.address, stamp, ...describeForm(form), fields: basesOf(form) });
}

function send({ target: form, formData }) {
  // Scripts ask for a form's data too, but not just after an unhindered submit event.
  if (submission?.target !== form || submission.eventPhase || submission.defaultPrevented) return;
  const { submitter } = submission;
  submission = null;
  const action = new URL(submitter?.getAttribute("formaction") ?? describeForm(form).action, location.href);
  const isPost = submitter?.formMethod ? submitter.formMethod === "post" : posts(form);
  if (!isPost || action.origin !== location.origin) return listener(form, null, submitter);
  const button = [submitter?.ariaLabel, submitter?.ariaPressed, submitter?.textContent].join();
  const key = keyFor(form, digestOf(requestText(action.pathname + action.search, formData)), button);
  const base = baseField(form, submitter);
  formData.set("_once", key);
  if (base) formData.set("_base", base);
  listener(form, key, submitter);
}

/** Learn what came of the forms that earlier pages sent. Returns "saved", "unsaved" or "clashed" by key. */
export function settleSendings() {
  const sendings = recall("sendings");
  const fates = new Map();
  for (const [key, sending] of Object.entries(sendings)) {
    const fate = takeFate(key);
    if (!fate) continue;
    fates.set(key, fate === "repeated" ? "saved" : fate === "stayed" ? "unsaved" : fate);
    // Sending again after an error is the user's own decision, as it is on any site.
    if (fates.get(key) === "saved") sending.seen = true;
    else delete sendings[key];
    if (fate === "repeated" && sending.again) {
      clearToasts();
      toast(REPEATED);
    }
  }
  remember("sendings", sendings);
  return fates;
}

export function startSending() {
  // So that a reload, or Back, opens the form's page and sends nothing.
  if (arrival.isBare) {
    history.replaceState(null, "", document.referrer.startsWith(`${location.origin}/`) ? document.referrer : "");
  }
  if (!live.site) return;
  addEventListener("submit", (event) => (submission = event), true);
  addEventListener("formdata", send);
}
