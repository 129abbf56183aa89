// Paints a venue: its sections from afar, and single seats from twice the zoom.

export const [WIDTH, HEIGHT] = [1200, 900];
export const SEATS_FROM = 2;
const [NIGHT, OPEN, MINE, TAKEN] = ["#191325", "#1d5fd1", "#ffc94a", "#d5d3dc"];
const FONT = getComputedStyle(document.body).fontFamily;

/** The server's drawing with each section's outline, and its seats as objects in the order of the page's marks. */
export function prepare(venue) {
  for (const section of venue.sections) {
    const { x, y, width, height } = section.box;
    const inset = (width - section.top) / 2;
    section.corners = [[x + inset, y], [x + width - inset, y], [x + width, y + height], [x, y + height]];
    section.outline = new Path2D(`M${section.corners.join("L")}Z`);
    section.seats = section.rows.flatMap((row) => {
      const pitch = Math.min(row.seats.length > 1 ? row.seats[1][1] - row.seats[0][1] : width, height / section.rows.length);
      row.radius = Math.min(Math.abs(pitch) * 0.42, 12);
      return row.seats.map(([number, x]) => ({ id: `${section.id}_${row.name}${number}`, number, x, row, section }));
    });
  }
  venue.seats = venue.sections.flatMap((section) => section.seats);
  return venue;
}

function write(pen, text, x, y, size, color, { weight = 600, most } = {}) {
  pen.font = `${weight} ${size}px ${FONT}`;
  pen.fillStyle = color;
  pen.fillText(text, x, y, most);
}

function paintBox(pen, { x, y, width, height, label }, fill, ink, size) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, 6);
  pen.fillStyle = fill;
  pen.fill();
  write(pen, label, x + width / 2, y + height / 2, size, ink, { weight: 700, most: width - 8 });
}

const pricesIn = (section) => section.seats.filter((seat) => seat.mark !== "-").map((seat) => seat.row.cents);
const colorOf = (section) => (pricesIn(section).length ? section.color : TAKEN);

function paintBlock(pen, section) {
  pen.fillStyle = colorOf(section);
  pen.fill(section.outline);
}

function labelBlock(pen, section) {
  const [{ x, y, width, height }, prices] = [section.box, pricesIn(section)];
  // The pen gives any color back as hex.
  pen.fillStyle = colorOf(section);
  const [middle, size, most] = [x + width / 2, Math.min(21, height / 3), Math.min(width, section.top) - 8];
  const ink = prices.length && !isPale(pen.fillStyle) ? "#fff" : "#3d3849";
  const offer = prices.length ? `from $${prices.reduce((a, b) => Math.min(a, b)) / 100}` : "No seats";
  write(pen, section.name, middle, y + height / 2 - size * 0.6, size, ink, { weight: 700, most });
  write(pen, offer, middle, y + height / 2 + size * 0.65, size * 0.88, ink, { weight: 400, most });
}

function isPale(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 160;
}

function paintFloor(pen, section) {
  pen.fillStyle = "#fff";
  pen.fill(section.outline);
  pen.strokeStyle = section.color;
  pen.lineWidth = 1.5;
  pen.stroke(section.outline);
  const { x, y, width } = section.box;
  write(pen, section.name, x + width / 2, y - 10, 12, NIGHT, { weight: 700 });
  section.rows.forEach((row, depth) => {
    const half = (section.top + ((width - section.top) * (depth + 0.5)) / section.rows.length) / 2 + 9;
    for (const side of [-1, 1]) write(pen, row.name, x + width / 2 + side * half, row.y, row.radius * 1.05, "#5f5a6b");
  });
}

function paintSeat(pen, seat, scale) {
  const { radius, y } = seat.row;
  pen.beginPath();
  pen.arc(seat.x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = { o: OPEN, h: MINE }[seat.mark] ?? TAKEN;
  pen.fill();
  if (seat.mark === "h") ring(pen, seat, radius, 1.6);
  if (radius * scale >= 7) write(pen, seat.number, seat.x, y + 0.5, radius * 1.08, { o: "#fff", h: NIGHT }[seat.mark] ?? "#6f6a7b");
}

function ring(pen, seat, radius, width) {
  pen.beginPath();
  pen.arc(seat.x, seat.row.y, radius, 0, 2 * Math.PI);
  pen.strokeStyle = NIGHT;
  pen.lineWidth = width;
  pen.stroke();
}

function paintShadows(pen, venue) {
  const [x, y] = [venue.stage.x + venue.stage.width / 2, venue.stage.y + venue.stage.height / 2];
  const floors = new Path2D();
  for (const section of venue.sections) floors.addPath(section.outline);
  pen.save();
  pen.clip(floors);
  pen.beginPath();
  for (const [direction, half, away] of venue.shadows) {
    pen.moveTo(x + away * Math.cos(direction - half), y + away * Math.sin(direction - half));
    pen.arc(x, y, 2 * WIDTH, direction - half, direction + half);
    pen.arc(x, y, away, direction + half, direction - half, true);
  }
  pen.fillStyle = "rgb(25 19 37 / 38%)";
  pen.fill();
  pen.restore();
}

/** `view` has `zoom`, `scale` and the corners `left`, `top`, `right` and `bottom` of what shows of the plane. */
export function paint(pen, venue, view, pointed) {
  const isClose = view.zoom >= SEATS_FROM;
  const shows = ({ x, row: { y } }) => x > view.left - 12 && x < view.right + 12 && y > view.top - 12 && y < view.bottom + 12;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  if (venue.stage.width) paintBox(pen, { ...venue.stage, label: venue.stage.label || "STAGE" }, NIGHT, "#fff", 26);
  for (const section of venue.sections) (isClose ? paintFloor : paintBlock)(pen, section);
  paintShadows(pen, venue);
  if (!isClose) for (const section of venue.sections) labelBlock(pen, section);
  for (const pillar of venue.pillars) paintBox(pen, { ...pillar, label: "Pillar" }, NIGHT, "#fff", 11);
  for (const landmark of venue.landmarks) paintBox(pen, landmark, "#fff", NIGHT, 18);
  for (const seat of venue.seats) if ((isClose || seat.mark === "h") && shows(seat)) paintSeat(pen, seat, view.scale);
  if (pointed && !isClose) paintSeat(pen, pointed, view.scale);
  if (pointed) ring(pen, pointed, pointed.row.radius + 3 / view.scale, 2.5 / view.scale);
}
