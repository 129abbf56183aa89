// The seat map's zooming, panning and picking. Which seats are open or held is the page's to say, in `data-marks`.
import { HEIGHT, SEATS_FROM, WIDTH, paint, prepare } from "./drawing.js";

const [map, canvas, tip] = ["map", "canvas", "tip"].map((id) => document.getElementById(id));
const pen = canvas.getContext("2d");
const [CLOSEST, STEP, KEY_PIXELS, DRAG_PIXELS] = [12, 1.5, 80, 5];
const WHOLE = { zoom: 1, x: WIDTH / 2, y: HEIGHT / 2 };
// The list's buttons and filters load the page again, which must not lose the user's place.
const placeKey = `seats ${location.pathname} ${map.dataset.concert}`;
const place = JSON.parse(sessionStorage.getItem(placeKey)) ?? {};
let view = place.view ?? WHOLE;
let [venue, drawn, pointed, grip] = [null, "", null, null];
let choosing = Promise.resolve();

const within = (value, low, high) => Math.min(Math.max(value, low), high);
const fit = () => Math.min(canvas.clientWidth / WIDTH, canvas.clientHeight / HEIGHT);
const scale = () => fit() * view.zoom;

/** The point of the plane under a point of the canvas. */
const planeAt = (left, top) => [
  view.x + (left - canvas.clientWidth / 2) / scale(),
  view.y + (top - canvas.clientHeight / 2) / scale(),
];

function draw() {
  const density = devicePixelRatio;
  [canvas.width, canvas.height] = [canvas.clientWidth * density, canvas.clientHeight * density];
  if (!venue) return;
  const [[left, top], [right, bottom]] = [planeAt(0, 0), planeAt(canvas.clientWidth, canvas.clientHeight)];
  pen.scale(density * scale(), density * scale());
  pen.translate(-left, -top);
  paint(pen, venue, { zoom: view.zoom, scale: scale(), left, top, right, bottom }, pointed);
  canvas.dataset.shows = view.zoom >= SEATS_FROM ? "seats" : "sections";
}

function look(zoom, x, y) {
  view = { zoom, x: within(x, 0, WIDTH), y: within(y, 0, HEIGHT) };
  tip.hidden = true;
  draw();
}

/** Zoom, keeping that point of the canvas where it is. */
function zoomBy(factor, left = canvas.clientWidth / 2, top = canvas.clientHeight / 2) {
  const [zoom, [x, y]] = [within(view.zoom * factor, 1, CLOSEST), planeAt(left, top)];
  look(zoom, x + ((view.x - x) * view.zoom) / zoom, y + ((view.y - y) * view.zoom) / zoom);
}

const panBy = (right, down) => look(view.zoom, view.x + right / scale(), view.y + down / scale());

function zoomTo({ box: { x, y, width, height } }) {
  const snug = Math.min(canvas.clientWidth / (width + 120), canvas.clientHeight / (height + 120)) / fit();
  look(within(snug, SEATS_FROM, 6), x + width / 2, y + height / 2);
}

/** The seat under the pointer if seats show, and else the section. */
function aimedAt({ offsetX, offsetY }) {
  if (!venue) return {};
  const [x, y] = planeAt(offsetX, offsetY);
  if (view.zoom >= SEATS_FROM) {
    return { seat: venue.seats.find((seat) => Math.hypot(seat.x - x, seat.row.y - y) <= seat.row.radius * 1.15) };
  }
  const holds = ({ box }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
  return { section: venue.sections.find(holds) };
}

function point(seat) {
  if (seat === pointed) return;
  pointed = seat;
  draw();
}

function describe({ seat, section }) {
  if (section) return `${section.name} · ${section.seats.filter((one) => one.mark !== "-").length} available`;
  const state = { o: `$${seat.row.cents / 100}`, h: "yours" }[seat.mark] ?? "taken";
  return `${seat.section.name}, row ${seat.row.name}, seat ${seat.number} · ${state}`;
}

function hover(event) {
  const aim = aimedAt(event);
  point(aim.seat ?? null);
  tip.hidden = !(aim.seat || aim.section);
  canvas.style.cursor = aim.section || (aim.seat && aim.seat.mark !== "-") ? "pointer" : "";
  if (tip.hidden) return;
  tip.textContent = describe(aim);
  tip.style.left = `${within(event.offsetX - tip.offsetWidth / 2, 0, canvas.clientWidth - tip.offsetWidth)}px`;
  tip.style.top = `${event.offsetY + (event.offsetY < 60 ? 26 : -52)}px`;
}

function choose(seat) {
  const body = new URLSearchParams({ [seat.mark === "h" ? "remove" : "add"]: seat.id });
  const send = async () => {
    const response = await mocksites.fetch(map.dataset.choose, { method: "POST", body, headers: { Accept: "application/json" } });
    const { detail } = await response.json();
    if (detail) mocksites.toast(detail, "error");
    await mocksites.refresh();
  };
  tip.hidden = true;
  choosing = choosing.then(send).catch(() => mocksites.toast("We could not reach the box office. Try again.", "error"));
}

async function load() {
  if (drawn !== map.dataset.drawing) {
    const address = (drawn = map.dataset.drawing);
    const given = await mocksites.fetch(address).then((response) => response.ok && response.json(), () => null);
    if (address !== drawn) return;
    if (!given) drawn = "";
    [venue, pointed] = [given ? prepare(given) : null, null];
  }
  const marks = map.dataset.marks;
  venue?.seats.forEach((seat, position) => (seat.mark = marks[position]));
  draw();
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  grip = { left: event.offsetX, top: event.offsetY, hasMoved: false };
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", (event) => {
  if (!(event.buttons & 1)) return hover(event);
  if (!grip) return;
  const [right, down] = [grip.left - event.offsetX, grip.top - event.offsetY];
  if (!grip.hasMoved && Math.hypot(right, down) < DRAG_PIXELS) return;
  grip = { left: event.offsetX, top: event.offsetY, hasMoved: true };
  panBy(right, down);
});
canvas.addEventListener("click", (event) => {
  // The second half of a double click would undo the first, or pick whichever seat the zoom brought under it.
  if (grip?.hasMoved || event.detail > 1) return;
  const { seat, section } = aimedAt(event);
  if (section) zoomTo(section);
  else if (seat && seat.mark !== "-") choose(seat);
});
canvas.addEventListener("pointerleave", () => {
  tip.hidden = true;
  point(null);
});
const turnWheel = (event) => {
  event.preventDefault();
  zoomBy(2 ** within(-event.deltaY / (event.deltaMode ? 9 : 300), -1.5, 1.5), event.offsetX, event.offsetY);
};
canvas.addEventListener("wheel", turnWheel, { passive: false });

const ZOOMS = { in: () => zoomBy(STEP), out: () => zoomBy(1 / STEP), whole: () => look(WHOLE.zoom, WHOLE.x, WHOLE.y) };
const KEYS = {
  ArrowLeft: () => panBy(-KEY_PIXELS, 0),
  ArrowRight: () => panBy(KEY_PIXELS, 0),
  ArrowUp: () => panBy(0, -KEY_PIXELS),
  ArrowDown: () => panBy(0, KEY_PIXELS),
  "+": ZOOMS.in,
  "=": ZOOMS.in,
  "-": ZOOMS.out,
  0: ZOOMS.whole,
};
canvas.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
map.addEventListener("click", ({ target }) => ZOOMS[target.closest("[data-zoom]")?.dataset.zoom]?.());

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const id = target.closest?.("[data-seat]")?.dataset.seat;
    if (target !== canvas) point((id && venue?.seats.find((seat) => seat.id === id)) || null);
  });
}
document.addEventListener("input", ({ target }) => {
  if (target.id === "max") document.getElementById("most").value = target.value;
});

const offers = document.getElementById("offers");
let lastUsed = "";
document.addEventListener("submit", () => (lastUsed = document.activeElement?.id), true);
for (const type of ["beforeunload", "pagehide"]) {
  addEventListener(type, () => {
    sessionStorage.setItem(placeKey, JSON.stringify({ view, query: location.search, top: offers.scrollTop, lastUsed }));
  });
}
if (place.query === location.search) offers.scrollTop = place.top;
if (place.lastUsed) document.getElementById(place.lastUsed)?.focus({ preventScroll: true });

document.addEventListener("mocksites:updated", load);
new ResizeObserver(draw).observe(canvas);
load();
