// Holds back a form's submission: while a site's script is still working for it, and on a second click.
import { on, submitForm } from "./dom.js";
import { posts } from "./edits.js";

const jobsOf = new WeakMap();

/** A submission waits for `job`, and is dropped unless it resolves to true. */
export function holdSubmit(form, job) {
  if (!jobsOf.has(form)) jobsOf.set(form, new Set());
  const jobs = jobsOf.get(form);
  const pending = job.finally(() => jobs.delete(pending));
  jobs.add(pending);
}

async function submitAfterJobs(event) {
  const { target: form, submitter } = event;
  const jobs = jobsOf.get(form);
  if (!jobs?.size) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if ((await Promise.all(jobs)).every(Boolean)) submitForm(form, submitter);
}

/** The browser gives up on the first post's answer, but the server has carried it out. */
function postOnce(event, button) {
  if (event.detail > 1 && button.type === "submit" && button.form && posts(button.form)) event.preventDefault();
}

export function startHolding() {
  on("click", "button, input", postOnce);
  // Before every other listener, so that none of them acts on a submission that is put off.
  addEventListener("submit", submitAfterJobs, true);
}
