// Keeps the page current. The channel only says that something changed; the page then fetches its own address.
import { build } from "./dom.js";
import { keepingBases } from "./edits.js";
import { unsavedTexts } from "./keeping.js";
import { hideStale, rescue, showStale } from "./notices.js";
import { patchPage } from "./patch.js";
import { origin } from "./sending.js";
import { arrival, servedAddress } from "./tab.js";
import { toast } from "./toasts.js";
import { fetchInWorld, live, readWorld } from "./world.js";

const POLL_MS = 1500;
const REFRESH_GAP_MS = 100;
const LONGEST_RETRY_MS = 30_000;
const ENDINGS = {
  409: "This page is out of date: the browser has since moved to another session. Reload to continue.",
  410: "This session has ended, so the page no longer updates.",
};

// The signature is for the address that was served, whatever a script later does to the history.
const refreshAddress = arrival.moved ? servedAddress : location.pathname + location.search;
let socket = null;
let pollTimer = null;
let socketRetry = { at: 0, wait: POLL_MS };
let stopped = false;
let lastRefresh = Promise.resolve();
let queuedRefresh = null;
let isRefreshNeeded = false;
let holdUntil = 0;
let leaving = false;
let missedPolls = 0;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Bring the page up to date. Resolves once it shows a state at least as new as the call.
 * With `ifChanged`, a page that the server would write just as it last did is left alone, but for its clock.
 */
export function refresh({ ifChanged = false } = {}) {
  if (!live.signature || stopped) return Promise.resolve();
  isRefreshNeeded ||= !ifChanged;
  if (!queuedRefresh) {
    queuedRefresh = lastRefresh.then(fetchAndPatch);
    lastRefresh = queuedRefresh.catch(reportError).then(() => sleep(REFRESH_GAP_MS));
  }
  return queuedRefresh;
}

async function fetchAndPatch() {
  await window.mocksitesHarness?.turnToRefresh();
  await calm();
  const shown = (!isRefreshNeeded && live.digest) || "";
  queuedRefresh = null;
  isRefreshNeeded = false;
  let response, html;
  try {
    const headers = { "X-Mocksites-Refresh": live.signature, "X-Mocksites-Shown": shown, Accept: "text/html" };
    response = await fetchInWorld(location.origin + refreshAddress, { headers, redirect: "manual", cache: "no-store" });
    html = await response.text();
  } catch {
    setTimeout(refresh, POLL_MS);
    return;
  }
  if (response.status in ENDINGS) return stop(response.status);
  await calm();
  if (response.headers.has("X-Mocksites-Moved")) return moveOn(response.headers.get("X-Mocksites-Moved"));
  if (response.headers.has("X-Mocksites-Unchanged")) return hideStale();
  const page = new DOMParser().parseFromString(html, "text/html");
  // A page that says "not found" may go on saying so.
  const isThisPage = (response.ok || response.status === arrival.status) && readWorld(page);
  if (response.status === 503) setTimeout(refresh, POLL_MS);
  if (!isThisPage) return sayStale();
  hideStale();
  if (shown && live.digest === shown) return;
  const typed = unsavedTexts();
  document.dispatchEvent(new CustomEvent("mocksites:updating"));
  keepingBases(() => patchPage(page));
  rescue(typed.filter(({ control }) => !control.isConnected).map(({ text }) => text));
  document.dispatchEvent(new CustomEvent("mocksites:updated"));
}

const sayStale = () => showStale(origin.address);

/** The page now leads elsewhere. Going there at once would lose typing, or cut short a form that is on its way. */
function moveOn(address) {
  if (leaving || unsavedTexts().length) showStale(address, "Continue");
  else location.replace(address);
}

/** Wait out a click in progress, which a patch would swallow, and a navigation, which makes one pointless. */
async function calm() {
  while (performance.now() < holdUntil) await sleep(25);
}

function hold(ms) {
  holdUntil = performance.now() + ms;
}

function hear({ stamp }) {
  if (stamp !== live.stamp || missedPolls > 1) refresh();
  missedPolls = 0;
}

function connect() {
  const address = new URL(live.url, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onmessage = (message) => {
    clearTimeout(pollTimer);
    socketRetry = { at: 0, wait: POLL_MS };
    document.documentElement.dataset.live = "socket";
    hear(JSON.parse(message.data));
  };
  socket.onclose = () => {
    socket = null;
    socketRetry = { at: performance.now() + socketRetry.wait, wait: Math.min(socketRetry.wait * 2, LONGEST_RETRY_MS) };
    poll();
  };
}

/** Stands in while there is no socket, and learns why one was closed, which a socket cannot say. */
async function poll() {
  const response = await fetchInWorld(live.url, { cache: "no-store" }).catch(() => null);
  const news = response?.ok ? await response.json().catch(() => null) : null;
  if (response?.status in ENDINGS) stop(response.status);
  if (stopped || socket?.readyState === WebSocket.OPEN) return;
  // One miss may be a navigation's doing.
  if (!news && ++missedPolls > 1) sayStale();
  document.documentElement.dataset.live = "polling";
  if (news) hear(news);
  if (news && !socket && performance.now() >= socketRetry.at) connect();
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, POLL_MS);
}

function disconnect() {
  clearTimeout(pollTimer);
  if (!socket) return;
  socket.onclose = null;
  // Closing a socket that is still connecting writes a warning to the console.
  const closing = socket;
  if (closing.readyState === WebSocket.CONNECTING) closing.onmessage = () => closing.close();
  else closing.close();
  socket = null;
}

function stop(status) {
  if (stopped) return;
  stopped = true;
  disconnect();
  hideStale();
  document.documentElement.dataset.live = "stopped";
  document.body.append(build("div", { class: "kit-ended", role: "alert", "data-keep": "" }, ENDINGS[status]));
}

export function startLive() {
  if (arrival.moved) {
    history.replaceState(null, "", location.origin + servedAddress + location.hash);
    toast("The page that you were on has changed, and now leads here.");
  }
  if (!live.signature) return;
  addEventListener("pointerdown", () => hold(1000), true);
  addEventListener("pointerup", () => hold(20), true);
  // A download also fires this and leaves the page in place, so the hold has to lapse.
  addEventListener("beforeunload", () => {
    leaving = true;
    hold(1000);
  });
  addEventListener("pagehide", disconnect);
  // A harness that paces the page refreshes it after each step, and at no other time.
  if (!window.mocksitesHarness?.paced) connect();
}
