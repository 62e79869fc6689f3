// The ink: strokes, and pixels made of them. It is black on a clear canvas, so a pixel's opacity is
// its ink in either theme.

const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const pad = $("pad");
let strokes = []; // the drawing: lists of [x, y]
let pointer = null; // the one that holds the pen, while it is down
let penAt = null; // where that last was, on the paper or off it

function paint(canvas, lines, lineWidth, scale, left = 0, top = 0) {
  const pen = canvas.getContext("2d");
  pen.setTransform(scale, 0, 0, scale, left, top);
  Object.assign(pen, { lineWidth, lineCap: "round", lineJoin: "round" });
  for (const line of lines) {
    pen.beginPath();
    pen.moveTo(line[0][0] + 0.01, line[0][1]); // some browsers skip a line of no length
    for (const [x, y] of line) pen.lineTo(x, y);
    pen.stroke();
  }
}

function repaint() {
  pad.width = pad.clientWidth * devicePixelRatio;
  pad.height = pad.clientHeight * devicePixelRatio;
  paint(pad, strokes, 7, devicePixelRatio);
  $("hint").hidden = strokes.length > 0;
}

// When a phone is turned, the drawing shrinks to stay on the paper.
function refit() {
  const rooms = strokes.flat().map(([x, y]) => Math.min(pad.clientWidth / x, pad.clientHeight / y));
  const scale = Math.min(1, ...rooms);
  if (scale > 0) for (const point of strokes.flat()) point.forEach((v, axis) => (point[axis] = scale * v));
  repaint();
}

const isOnPaper = ([x, y]) => x >= 0 && y >= 0 && x <= pad.clientWidth && y <= pad.clientHeight;

// Where the line from a point on the paper to one off it crosses the edge.
function crossing(on, off) {
  const edges = [pad.clientWidth, pad.clientHeight].map((size, axis) => Math.max(0, Math.min(off[axis], size)));
  const shares = edges.map((edge, axis) => (edge === off[axis] ? 1 : (edge - on[axis]) / (off[axis] - on[axis])));
  return on.map((start, axis) => start + Math.min(...shares) * (off[axis] - start));
}

function drawTo(event) {
  if (event.pointerId !== pointer) return;
  const box = pad.getBoundingClientRect();
  const [from, to] = [penAt, [event.clientX - box.left, event.clientY - box.top]];
  const wasOn = from !== null && isOnPaper(from);
  penAt = to;
  if (!wasOn && !isOnPaper(to)) return;
  if (!wasOn) strokes.push(from ? [crossing(to, from)] : []);
  strokes.at(-1).push(isOnPaper(to) ? to : crossing(from, to));
  repaint();
  pad.dispatchEvent(new Event("ink"));
}

pad.onpointerdown = (event) => {
  if (pointer !== null || event.button !== 0) return;
  pad.setPointerCapture((pointer = event.pointerId));
  penAt = null;
  drawTo(event);
};
pad.onpointermove = drawTo;
// Or Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
pad.addEventListener("touchstart", (event) => event.preventDefault());
pad.onpointerup = pad.onpointercancel = (event) => {
  if (event.pointerId === pointer) pointer = null;
};

function bounds(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

// The model gets the strokes drawn afresh, at one height and with one pen, so size cannot matter.
function redrawn(lines) {
  const [HEIGHT, PEN, MARGIN] = [48, 5, 16];
  const { left, top, width, height } = bounds(lines.flat());
  const tallest = Math.max(...lines.map((line) => bounds(line).height));
  const scale = HEIGHT / Math.max(tallest, width / 7, height / 7, 8);
  const side = (length) => Math.ceil(scale * length) + 2 * MARGIN;
  const canvas = make("canvas", { width: side(width), height: side(height) });
  paint(canvas, lines, PEN / scale, scale, MARGIN - scale * left, MARGIN - scale * top);
  const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return { width: canvas.width, ink: [...pixels.filter((_, at) => at % 4 === 3)] };
}

new ResizeObserver(refit).observe(pad);
