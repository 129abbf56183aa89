// What the server told this page about its world.

/** `{world, url, stamp, signature, now, speed}`, or an empty object on a page outside any world. */
export const live = {};
let clockReadAt = 0;

/** Take the world's details from a page that the server has just sent. */
export function readWorld(page) {
  const details = page.querySelector("meta[name=mocksites-live]");
  if (!details) return false;
  Object.assign(live, JSON.parse(details.content));
  clockReadAt = performance.now();
  return true;
}

/** The world's time. The browser's own clock is never consulted: agents' machines often have it wrong. */
export function worldNow() {
  if (!live.now) return new Date();
  return new Date(Date.parse(live.now) + (performance.now() - clockReadAt) * live.speed);
}

/** `fetch` that names this page's world, so that a stale tab cannot write into a later one. */
export function fetchInWorld(url, options = {}) {
  const headers = new Headers(options.headers ?? url.headers);
  if (live.world) headers.set("X-Mocksites-World", live.world);
  return fetch(url, { ...options, headers });
}

readWorld(document);
