// The table's page: show what the server sends, and send what the players tap.

import { ring, showCall } from "./call.js";
import { all, on, one, say } from "./dom.js";
import "./input.js";
import { morphChildren, parse } from "./morph.js";
import { Outbox } from "./outbox.js";
import { closeDialogs, openDialog } from "./panels.js";
import { fetchPart, refreshQuietly } from "./refresh.js";
import { follow } from "./stream.js";

const live = one("#live");
const { url } = live.dataset;
const connection = one("#connection");
const stage = () => ({ ...one("#top")?.dataset });

let newest = { version: Number(live.dataset.version) };
let isInTouch = true;
let isDelayed = false;
let advice = { ids: [] };

// A new stream's first state is the truth even if it is older: a backup may have been restored.
function receive(state, isFirst) {
  if (state.html && (isFirst || state.version >= newest.version)) newest = state;
  // While our own taps are on their way, the page is ahead of the server.
  if (newest.html && !outbox.waiting.length) draw(newest);
}

function draw({ version, html }) {
  const before = stage();
  const hadFocus = live.contains(document.activeElement);
  morphChildren(live, parse(html));
  live.dataset.version = version;
  const now = stage();
  showCall(now.call);
  if (now.call && (now.turn !== before.turn || !before.call)) ring();
  if (now.game !== before.game) {
    document.body.classList.remove("pad-shown");
    scrollTo(0, 0);
  }
  if (hadFocus && !live.contains(document.activeElement)) {
    one("#roll, #result")?.focus({ preventScroll: true });
  }
  if (now.pickers && now.pickers !== one("#pickers").dataset.for) loadPickers(now.pickers);
  all("dialog[open] [data-follows]").forEach(refreshQuietly);
  markAdvice();
}

async function loadPickers(key) {
  const pickers = one("#pickers");
  const html = await fetchPart(`${url}/pickers`).catch(() => {});
  if (!html) return;
  pickers.replaceChildren(parse(html));
  pickers.dataset.for = key;
}

// The coach's marks stay on the table until the dice change.
const currentRoll = () => one("#rolled")?.dataset.roll ?? stage().turn;
function markAdvice() {
  const ids = advice.roll === currentRoll() ? advice.ids : [];
  for (const element of all("[id]", live)) element.classList.toggle("advised", ids.includes(element.id));
}
document.addEventListener("drawn", () => {
  const marks = one("#panel[open] [data-marks]");
  if (marks) advice = { roll: currentRoll(), ids: marks.dataset.marks.split(" ") };
  markAdvice();
});

function showConnection() {
  const { waiting, lost } = connection.dataset;
  connection.textContent = isDelayed ? waiting : isInTouch ? "" : lost;
}

const outbox = new Outbox(url, {
  onDelay() {
    isDelayed = true;
    showConnection();
  },
  onAnswer(answer, command) {
    isDelayed = false;
    showConnection();
    for (const element of all(".pending")) element.classList.remove("pending");
    if (answer.error) say(answer.error.message);
    // Our own held dice do not make a dialog out of date.
    const dialog = one(`dialog[open][data-version="${command.version}"]`);
    if (dialog && !answer.error) dialog.dataset.version = command.version + 1;
    if (!answer.error && command.name) all("form[data-command]").forEach((form) => form.reset());
    receive(answer);
  },
});

// Dice may be tapped while others are on their way; anything else waits for its answer.
function isBusy() {
  const isWaiting = outbox.waiting.some(({ body }) => body.type !== "hold");
  if (isWaiting && isDelayed) say(connection.dataset.busy);
  return isWaiting;
}

function send(source, command) {
  if (isBusy()) return;
  // A command that names its seat means the same whoever has moved since its dialog opened.
  const follows = source.closest("[data-follows]");
  const seen = (!follows && !("seat" in command) && source.closest("dialog")) || live;
  outbox.send(source.dataset.to ?? "commands", command, Number(seen.dataset.version));
  if (!follows && source.closest("dialog")) closeDialogs();
  if (command.type === "hold") return;
  const box = command.type !== "correct" && one(`#box-${command.box}`);
  (box || source).classList.add("pending");
  if (box && "points" in command) one(".points", box).textContent = command.points;
}

on("click", "button[data-command]", (button, event) => {
  event.preventDefault();
  send(button, JSON.parse(button.dataset.command));
});

on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
  send(form, { ...JSON.parse(form.dataset.command), ...Object.fromEntries(new FormData(form)) });
});

on("click", "[data-opens]", (box) => {
  if (isBusy()) return;
  const picker = document.getElementById(box.dataset.opens);
  for (const label of all("[data-whose]", picker)) label.textContent = one("#play").dataset.whose;
  openDialog(picker);
});

on("click", "[data-hold]", (die) => {
  if (isBusy()) return;
  const isHeld = (each) => each.getAttribute("aria-pressed") === "true";
  die.setAttribute("aria-pressed", !isHeld(die));
  const places = all("#rolled button").flatMap((each, place) => (isHeld(each) ? [place] : []));
  send(die, { type: "hold", places });
});

on("click", "[data-say]", (element) => say(element.dataset.say));

follow(`${url}/live${location.search}`, {
  onState: receive,
  async onRefusal() {
    const answer = await fetch(`/api/tables/${url.split("/").pop()}`).catch(() => {});
    if (answer?.status === 404) location.reload();
  },
  onTouch(state) {
    isInTouch = state;
    showConnection();
  },
});
showCall(stage().call);
outbox.drain();
