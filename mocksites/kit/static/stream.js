// `data-stream` is a scrolling list that grows at its end. It follows the end while the reader is there, and otherwise
// keeps what is being read where it is: through a live update, and from one page to the next.
import { on, real } from "./dom.js";
import { recall, remember } from "./tab.js";

const NEAR_END_PX = 24;

const streams = () => [...document.querySelectorAll("[data-stream][id]")];
const rowsOf = (stream) => [...stream.querySelectorAll(":scope > [id]")].map(real);
const startOf = (stream) => real(stream.querySelector("[data-stream-start]"));
const isAtEnd = (stream) => stream.scrollHeight - stream.scrollTop - stream.clientHeight < NEAR_END_PX;
const offsetOf = (row, stream) => row.getBoundingClientRect().top - stream.getBoundingClientRect().top;
const isInUse = (stream) => Boolean(stream.querySelector("details[open], textarea:focus, input:focus"));

/** Several rows are noted, since any of them may be gone from the next render. */
function placeIn(stream) {
  const rows = rowsOf(stream);
  const first = rows.findIndex((row) => offsetOf(row, stream) + row.offsetHeight > 0);
  const marks = rows.slice(first, first + 5).map((row) => [row.id, offsetOf(row, stream)]);
  return { marks, follows: isAtEnd(stream), start: startOf(stream)?.id ?? null, last: rows.at(-1)?.id };
}

/** Returns whether any of the place's rows is still there. */
function returnTo({ marks }, stream) {
  const [id, offset] = marks.find(([id]) => stream.contains(document.getElementById(id))) ?? [];
  if (id) stream.scrollTop += offsetOf(real(document.getElementById(id)), stream) - offset;
  return Boolean(id);
}

function toEnd(stream) {
  stream.scrollTop = stream.scrollHeight;
}

function offerMore(stream, isOffered) {
  for (const button of document.querySelectorAll("[data-stream-more]")) {
    if (button.dataset.streamMore === stream.id) button.hidden = !isOffered;
  }
}

function openStream(stream, place) {
  const start = startOf(stream);
  const carriesOn = place?.start === (start?.id ?? null);
  if (carriesOn && place.follows) toEnd(stream);
  else if (carriesOn && returnTo(place, stream)) return;
  else if (start) stream.scrollTop += offsetOf(start, stream) - stream.clientHeight / 4;
  else toEnd(stream);
}

/** A box that shrinks, as when the field under it grows, must not lose sight of its end. */
function watchHeight(stream) {
  let height = stream.clientHeight;
  new ResizeObserver(() => {
    if (stream.scrollHeight - stream.scrollTop - height < NEAR_END_PX) toEnd(stream);
    height = stream.clientHeight;
  }).observe(stream);
}

export function startStreams() {
  const left = recall("streams");
  for (const stream of streams()) {
    openStream(stream, left[stream.id]);
    watchHeight(stream);
  }

  let places = new Map();
  document.addEventListener("mocksites:updating", () => {
    places = new Map(streams().map((stream) => [stream, placeIn(stream)]));
  });
  document.addEventListener("mocksites:updated", () => {
    for (const stream of streams()) {
      const place = places.get(stream);
      if (!place) openStream(stream);
      else if (place.follows && !isInUse(stream)) toEnd(stream);
      else returnTo(place, stream);
      const hasGrown = place && document.getElementById(place.last) && rowsOf(stream).at(-1)?.id !== place.last;
      if (hasGrown && !isAtEnd(stream)) offerMore(stream, true);
    }
  });
  on("scroll", "[data-stream]", (_, stream) => isAtEnd(stream) && offerMore(stream, false), true);
  on("click", "[data-stream-more]", (_, button) => toEnd(document.getElementById(button.dataset.streamMore)));

  let addedTo = null;
  on("submit", "form", (_, form) => (addedTo = real(form).dataset.addsTo));
  const leave = () => {
    const kept = streams().filter((stream) => stream.id !== addedTo);
    remember("streams", Object.fromEntries(kept.map((stream) => [stream.id, placeIn(stream)])));
  };
  // The next page may start before this one hears that it is hidden.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, leave);
}
