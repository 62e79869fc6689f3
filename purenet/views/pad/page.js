// The conversation: asking the server, taking the person's answer, and showing both.

const percent = (share) => `${Math.floor(100 * share)}%`;
const confidence = (mark) => Math.max(...mark.probabilities);
const WEAK_BELOW = 0.8;
const SIGNS = { "-": "minus", ".": "point", ",": "comma" };

let model = null; // as the server last described it
let marks = null; // what the model found in the drawing; null while that is not known
let meant = []; // the classes and signs that the person has named so far
let isConfirmed = false; // they have said that this is all, and is what they mean
let tries = []; // for each drawing that they named: its strokes, isRight and isTaught

function setDrawing(lines) {
  [strokes, marks, meant, isConfirmed, pointer] = [lines, null, [], false, null];
  repaint();
  askSoon();
}

// Asking. One question is in flight at a time, and strokes made meanwhile share the next one.
// It is also asked every second or two, to notice a server that has gone, come back or changed.

let asking = false;
let changed = false;
let undosWanted = 0;
let poll = null;

async function ask(path, question, seconds) {
  const body = JSON.stringify(question);
  const response = await fetch(path, { method: "POST", body, signal: AbortSignal.timeout(1000 * seconds) });
  const answer = await response.json();
  meet(answer.model);
  return answer;
}

async function askSoon() {
  changed = true;
  show();
  if (asking) return;
  asking = true;
  clearTimeout(poll);
  while (changed) {
    changed = false;
    for (; undosWanted; undosWanted--) await undoLast();
    await readPad();
    if (!changed && meant.length) await scoreIfNamed();
    show();
  }
  asking = false;
  poll = setTimeout(askSoon, $("offline").hidden ? 2000 : 500);
}

async function readPad() {
  const asked = strokes;
  const slow = setTimeout(() => show((marks = null)), 700); // an old answer must not pass for new
  const answer = await ask("/read", asked.length ? redrawn(asked) : {}, 5).catch(() => null);
  clearTimeout(slow);
  $("offline").hidden = answer !== null;
  if (asked === strokes) marks = answer?.marks ?? null;
  if (!answer) [meant, isConfirmed] = [[], false];
  else if (isAboutOutage) say("");
  show();
}

function meet(described) {
  const isNew = model?.id !== described.id;
  if (isNew && model) say("This is another model, so the score starts again.");
  model = described;
  if (!isNew) return;
  [tries, meant, isConfirmed] = [[], [], false];
  $("meant").replaceChildren(...model.classes.map((label) => choiceButton(label, "")));
  $("meant").classList.toggle("named", model.classes.some((name) => name.length > 4));
  const signs = Object.entries(SIGNS).filter(([sign]) => isSign(sign));
  $("signs").replaceChildren(...signs.map(([sign, name]) => choiceButton(sign, name)));
  $("signs").hidden = !signs.length;
}

// Naming. What agrees with the reading is learned at once. Anything else waits to be confirmed, as
// it may be a slip of the finger, or there may be more digits to come than the model found.

const isSign = (key) => key in SIGNS && model.readsNumbers && !model.classes.includes(key);
const namedLabels = () => meant.filter((key) => !isSign(key));
const isAllNamed = () => namedLabels().length >= (marks?.length ?? 0);
const markText = (mark) => (mark.unsure ? "?" : mark.label);
const readingText = (found) => found.map((mark) => mark.before.trim() + markText(mark)).join("");
const mayBeTwo = ({ box: [left, top, right, bottom] }) => model.readsNumbers && right - left > 0.9 * (bottom - top);

function addNamed(key) {
  if (!strokes.length) return say("Draw something first.");
  if (!$("offline").hidden) return say("That was not scored, as purenet is not answering.", true);
  meant = model.readsNumbers ? [...meant, key] : [key];
  askSoon();
}

function confirmNamed() {
  isConfirmed = namedLabels().length > 0;
  askSoon();
}

// The drawing is scored on the answer that it got before the lesson.
async function scoreIfNamed() {
  if (!marks?.length) {
    [meant, isConfirmed] = [[], false];
    return say("There is no digit here to score. Draw more, or clear it.");
  }
  const [labels, count, truth, answer] = [namedLabels(), marks.length, meant.join(""), readingText(marks)];
  const attempt = { strokes, isRight: truth === answer, isTaught: false };
  if (!isConfirmed && (!attempt.isRight || marks.some(mayBeTwo))) return;
  const miss = answer === "?" ? `It did not know your ${truth}.` : `It took your ${truth} for ${answer}.`;
  const verdict = attempt.isRight ? `It read your ${truth}.` : miss;
  const tell = (words) => strokes.length || say(`${verdict} ${words}`);
  tries.push(attempt);
  setDrawing([]);
  if (labels.length < count) return tell("It found too many digits to learn from that.");
  if (labels.length > count) return tell("It could not tell the digits apart, so it learned nothing.");
  tell("Learning…");
  const lesson = await ask("/teach", { ...redrawn(attempt.strokes), labels }, 60).catch(() => null);
  if (!lesson) return say(`Your ${truth} may not have been learned, as purenet did not answer.`);
  attempt.isTaught = true;
  if (!model.isSaved) return say(`${verdict} The lesson could NOT be saved: see the terminal.`);
  if (lesson.marks.map(markText).join("") !== labels.join("")) return tell("Show it a few more.");
  if (readingText(lesson.marks) !== truth) return tell("It learned the digits, but signs cannot be taught.");
  tell(attempt.isRight ? "Learned." : "Now it reads it.");
}

// Undoing: the last digit that was named, or else the last drawing, with its score and its lesson.

function undo() {
  if (meant.length) [meant, isConfirmed] = [meant.slice(0, -1), false];
  else undosWanted++;
  askSoon();
}

async function undoLast() {
  let words = "That is off the score.";
  if (tries.at(-1)?.isTaught ?? true) {
    if (!model?.undos) return say("There is no lesson to undo.");
    const answer = await ask("/undo", {}, 60).catch(() => null);
    if (!answer) return say("That may not have been undone, as purenet did not answer.");
    if (!answer.undone.length) return say("Another pad has built on that lesson. Teach the right answer instead.");
    words = `The lesson ${answer.undone.join("")} is undone${model.isSaved ? "" : ", but NOT in the file"}.`;
  }
  const attempt = tries.pop();
  if (attempt && !strokes.length) setDrawing(attempt.strokes);
  say(words);
}

// Showing.

let isAboutOutage = false; // the message holds only until the server answers again

function say(words, aboutOutage = false) {
  [$("message").textContent, isAboutOutage] = [words, aboutOutage];
}

function choiceButton(key, title) {
  const button = make("button", { textContent: key, title });
  button.append(make("small"));
  button.onclick = (event) => {
    const isSpareClick = event.detail > 1 && isAllNamed(); // the second of a double click
    if (!isSpareClick) addNamed(key);
  };
  return button;
}

function markSpan(mark) {
  const className = confidence(mark) < WEAK_BELOW ? "weak" : "";
  return make("span", { className, textContent: mark.before.replace("\n", " ") + markText(mark) });
}

function markCanvas({ picture }, isAsked) {
  const side = Math.sqrt(picture.length);
  const canvas = make("canvas", { width: side, height: side, className: isAsked ? "asked" : "" });
  const image = new ImageData(side, side);
  picture.forEach((ink, at) => (image.data[4 * at + 3] = 255 * ink));
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function surenessText(found) {
  if (!strokes.length) return "its answer";
  if (!marks) return $("offline").hidden ? "reading…" : "no answer";
  if (!found.length) return "no digit here yet";
  if (found.some((mark) => mark.unsure)) return "not one that it knows";
  const least = Math.min(...found.map(confidence));
  return least < WEAK_BELOW ? `a weak guess: ${percent(least)}` : `${percent(least)} sure`;
}

// What to ask next, what the button beside it says, and whether this is a warning.
function nextQuestion(found) {
  const [labels, truth] = [namedLabels(), meant.join("")];
  if (!meant.length || !found.length) return ["Which did you mean? It will learn.", ""];
  if (!isAllNamed()) return [`So far: ${truth}. Digit ${labels.length + 1} of ${found.length}?`, "That's all"];
  if (labels.length > found.length) return [`So far: ${truth}. Any more digits?`, "That's all"];
  const sure = found.find((mark, k) => mark.label !== labels[k] && confidence(mark) >= WEAK_BELOW);
  if (!sure) return [`So far: ${truth}. Is that all?`, "Learn it"];
  return [`It is ${percent(confidence(sure))} sure of the ${sure.label}. Did you mean ${truth}?`, "Yes, learn it", true];
}

let shown = ""; // so that a screen reader is not told the same thing at every poll

function show() {
  const state = JSON.stringify([strokes.length, marks, meant, tries.length, model, $("offline").hidden]);
  if (state === shown) return;
  shown = state;
  const found = (strokes.length && marks) || [];
  const asked = found[namedLabels().length];
  $("answer").replaceChildren(...found.map(markSpan));
  $("answer").style.setProperty("--digits", 0.7 * $("answer").textContent.length || 1);
  $("answer").classList.toggle("long", $("answer").textContent.length > 12);
  $("sureness").textContent = surenessText(found);
  $("seen").replaceChildren(...found.map((mark) => markCanvas(mark, mark === asked)));
  [...$("meant").children].forEach((button, k) => {
    const share = asked ? percent(asked.probabilities[k]) : "";
    button.style.setProperty("--share", share);
    button.lastChild.textContent = share;
  });
  const [question, button, isWarning = false] = nextQuestion(found);
  $("question").textContent = question;
  $("prompt").classList.toggle("warning", isWarning);
  Object.assign($("done"), { textContent: button, hidden: !button });
  $("undo").disabled = !(meant.length || tries.length || model?.undos);
  $("score").textContent = `Read right: ${tries.filter((one) => one.isRight).length} of ${tries.length} you named`;
  $("model").textContent = model?.name ?? "";
  $("lessons").textContent = model?.lessons ?? "";
}

// Setting up.

function clearPad() {
  say("");
  setDrawing([]);
}

pad.addEventListener("ink", () => {
  [meant, isConfirmed] = [[], false];
  say("");
  askSoon();
});
$("clear").onclick = clearPad;
$("undo").onclick = undo;
$("done").onclick = confirmNamed;
$("reset").onclick = () => show((tries = []));
// A click takes no focus, so that Enter confirms, and does not press the last button again.
document.onmousedown = (event) => void (event.target.closest("button") && event.preventDefault());
document.onkeydown = (event) => {
  const { key } = event;
  if (event.altKey || event.repeat || !model) return;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") undo();
  } else if (model.classes.includes(key) || isSign(key)) addNamed(key);
  else if (key === "Enter" && !event.target.closest("button")) confirmNamed();
  else if (key === "Backspace" && meant.length) undo();
  else if (/^(Escape|Backspace|Delete|c|C)$/.test(key)) clearPad();
};
clearPad();
