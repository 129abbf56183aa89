// A pad that records strokes as an SVG path in a hidden input.
const MOST_POINTS = 6000;
let signing = null;

function write(pad, strokes) {
  pad.querySelector("path").setAttribute("d", strokes);
  pad.querySelector("input").value = strokes;
}

function addPoint(pad, command, { clientX, clientY }) {
  const svg = pad.querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  const point = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const within = (value, most) => Math.round(Math.min(Math.max(value, 0), most));
  const strokes = pad.querySelector("input").value;
  if (strokes.split(" ").length > MOST_POINTS) return;
  write(pad, `${strokes}${command}${within(point.x, width)} ${within(point.y, height)}`);
}

const announce = (pad) => pad.querySelector("input").dispatchEvent(new Event("input", { bubbles: true }));

document.addEventListener("pointerdown", (event) => {
  signing = event.button === 0 ? event.target.closest("[data-signature] svg")?.parentElement : null;
  if (!signing) return;
  event.preventDefault();
  addPoint(signing, "M", event);
});

document.addEventListener("pointermove", (event) => signing && addPoint(signing, "L", event));

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    if (signing) announce(signing);
    signing = null;
  });
}

document.addEventListener("click", ({ target }) => {
  const pad = target.closest("[data-signature] button")?.parentElement;
  if (!pad) return;
  write(pad, "");
  announce(pad);
});
