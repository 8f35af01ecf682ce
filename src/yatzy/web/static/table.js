// The table's page: show what the server sends, and send what the players tap.

import { all, one } from "./dom.js";
import { mountKeys, mountTaps } from "./input.js";
import { mountMoments } from "./moments.js";
import { morphChildren, parse, updated } from "./morph.js";
import { Outbox } from "./outbox.js";
import { mount as mountPage } from "./page.js";
import { closeDialogs, mountPanels } from "./panels.js";
import { mountSettings } from "./settings.js";
import { mountSound } from "./sound.js";
import { mountStars } from "./stars.js";
import { follow } from "./stream.js";

const stage = () => ({ ...one("#top")?.dataset });
const heldPlaces = () => all("#rolled button").flatMap((die, place) => (isHeld(die) ? [place] : []));
const isHeld = (die) => die.getAttribute("aria-pressed") === "true";

export function mount(host) {
  const page = mountPage(host);
  const { listen, on, say, keepMessage, fetchPart, refreshQuietly, refuseIfOutdated } = page;
  const panels = mountPanels(page);
  // These swallow some taps, so they must listen before the others.
  mountTaps(page, panels);
  mountKeys(page);
  const settings = mountSettings(page);
  const sound = mountSound(page, settings);
  const moments = mountMoments(page, sound);
  const stars = mountStars(page, settings);

  const live = one("#live");
  const { url } = live.dataset;
  const connection = one("#connection");

  let newest = { version: Number(live.dataset.version) };
  let isInTouch = true;
  let isDelayed = false;
  let wasOnScorecard = false;

  const plainTitle = document.title;
  const showCall = (text) => (document.title = text ? `${text} ${plainTitle}` : plainTitle);

  // A new stream's first state is the truth even if it is older: a backup may have been restored.
  function receive(state, isFirst) {
    const isNews = state.html ? isFirst || state.version >= newest.version : state.version === newest.version + 1;
    if (isNews) newest = updated(newest, state);
    outbox.heard(newest.version);
    show();
  }

  function show(hasJustSent) {
    // While our own taps are on their way, the page is ahead of the server.
    if (newest.content && !outbox.waiting.length && !moments.isHeldBack()) draw(newest, hasJustSent);
  }

  for (const type of ["pointerdown", "click", "keydown", "visibilitychange"]) listen(window, type, moments.hurry, true);

  function draw({ version, content }, hasJustSent) {
    const before = stage();
    const askedBefore = one(".asking")?.id;
    const hadFocus = live.contains(document.activeElement);
    const fresh = content.cloneNode(true);
    moments.play(fresh, show);
    morphChildren(live, fresh);
    keepMessage();
    if (live.dataset.version !== String(version)) live.dataset.version = version;
    const now = stage();
    showCall(now.call);
    if (now.call && (now.turn !== before.turn || !before.call)) sound.ring();
    // A question or its answer must not hide behind a panel.
    const asking = one(".asking");
    if (asking && asking.id !== askedBefore) {
      if (one("dialog[open]")) say(one("strong", asking).textContent);
      if (asking.matches(".to_answer") && !hasJustSent) sound.ring();
    }
    if (now.game !== before.game && now.status !== "playing" && one("#panel[open] [data-follows]")) closeDialogs();
    if (now.pickers !== before.pickers) panels.redraw();
    if (now.status !== before.status) {
      // Those who keep a game with real dice on the scorecard want the next game there too.
      if (before.status === "playing") wasOnScorecard = document.body.matches(".scorecard-shown");
      document.body.classList.remove("scorecard-shown");
      if (wasOnScorecard && now.pickers?.endsWith(" real")) one("#to-scorecard")?.click();
      scrollTo(0, 0);
    }
    if (hadFocus && !live.contains(document.activeElement)) {
      one("#write, #roll, #result")?.focus({ preventScroll: true });
    }
    if (now.pickers && now.pickers !== one("#pickers").dataset.for) loadPickers(now.pickers);
    all("dialog[open] [data-follows]").forEach(refreshQuietly);
    settings.show();
    stars.show();
  }

  async function loadPickers(key) {
    const pickers = one("#pickers");
    const html = await fetchPart(`${url}/pickers`).catch(() => {});
    if (!html) return;
    pickers.replaceChildren(parse(html));
    pickers.dataset.for = key;
    keepMessage();
  }

  function showConnection() {
    const { waiting, lost } = connection.dataset;
    connection.textContent = isDelayed ? waiting : isInTouch ? "" : lost;
  }

  const outbox = new Outbox(page, url, {
    onDelay() {
      isDelayed = true;
      showConnection();
    },
    onAnswer(answer, command) {
      isDelayed = false;
      showConnection();
      for (const element of all(".pending")) element.classList.remove("pending");
      if (answer.error) say(answer.error.message);
      if (!answer.error && command.name) {
        for (const form of all("form[data-command]")) form.reset();
      }
      // A name that is refused stays in its panel, to be put right.
      if (!answer.error && ["rename", "take_seat", "screen"].includes(command.type)) closeDialogs();
      if (answer.html && answer.version >= newest.version) newest = updated(newest, answer);
      show(true);
    },
  });

  // Dice may be tapped while others are on their way; anything else waits for its answer.
  function isBusy() {
    const isWaiting = outbox.waiting.some(({ body }) => body.type !== "hold");
    if (isWaiting) say(connection.dataset.busy);
    return isWaiting;
  }

  // A command goes with the version that its button was drawn for. The server lets it through for
  // as long as it means the same.
  function send(source, command) {
    if (isBusy() || refuseIfOutdated(source)) return;
    if (command.type === "roll") command.held = heldPlaces();
    const version = Number(source.closest("[data-version]").dataset.version);
    outbox.send(source.dataset.to ?? "commands", command, version);
    if (source.closest("dialog") && !source.closest("[data-follows], form[data-command]")) closeDialogs();
    if (command.type === "hold") return;
    const box = !["correct", "swap"].includes(command.type) && one(`#box-${command.box}`);
    (box || source).classList.add("pending");
    if (command.type === "roll") one("#rolled")?.classList.add("shaken");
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
    for (const face of all("[data-face]", picker)) face.setAttribute("aria-pressed", false);
    panels.openDialog(picker);
  });

  on("click", "[data-hold]", (die) => {
    if (isBusy()) return;
    sound.play(isHeld(die) ? "release" : "keep");
    die.setAttribute("aria-pressed", !isHeld(die));
    send(die, { type: "hold", places: heldPlaces() });
  });

  on("click", "[data-say]", (element) => say(element.dataset.say));

  follow(page, url, {
    onState: receive,
    onTouch(state) {
      isInTouch = state;
      if (!isInTouch) outbox.isStreamLate = true;
      showConnection();
    },
  });
  showCall(stage().call);
  settings.show();
  stars.show();
  outbox.drain();
}
