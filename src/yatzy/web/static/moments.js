// What follows a move: a sound, a cheer, a moment on the scorer's pad, and the handover.
// Any tap or key ends it at once and then does what it would have done, so nobody is slowed.

import { all, one } from "./dom.js";

const LANDING_MS = 450;
const LINGER_MS = 1100;
const CHEER_MS = 1900;
const HANDOVER_MS = 1400;

const about = (moment) => (moment ? moment.dataset : {});

function standIn(fresh, parts) {
  for (const part of [...parts.children]) {
    const usual = fresh.getElementById(part.id);
    if (usual) usual.replaceWith(part);
  }
}

export function mountMoments({ later }, sound) {
  let lastMove = about(one("#moment")).move;
  const timers = [];
  let lingering;

  const schedule = (ms, work) => timers.push(later(ms, work));

  function flash(element, after, ms) {
    if (!element) return;
    schedule(after, () => document.body.append(element));
    schedule(after + ms, () => element.remove());
  }

  function clear() {
    timers.splice(0).forEach(clearTimeout);
    for (const element of all(".flash")) element.remove();
    document.body.classList.remove("lingering");
    lingering = undefined;
  }

  // A computer does not get to cut a cheer short.
  const isHeldBack = () => lingering && lingering.waits;

  // Takes the moment out of a page that is about to be drawn. If the move is news, it plays it, puts
  // the scorer's parts into the page, and calls `redraw` when their time is up.
  function play(fresh, redraw) {
    const moment = one("#moment", fresh);
    // Its name stays, so that a stored copy of the page does not play it again.
    if (moment) moment.replaceWith(moment.cloneNode());
    const { move, cue, waits } = about(moment);
    if (move === lastMove) {
      if (lingering && move) standIn(fresh, moment.content);
      return;
    }
    lastMove = move;
    clear();
    if (!move || document.hidden) return;
    const isRoll = cue === "rattle";
    const [cheer, handover] = [one(".cheer", moment.content), one(".handover", moment.content)];
    sound.play(isRoll ? "rattle" : "pencil");
    if (cheer) sound.play(cheer.dataset.sound, isRoll ? LANDING_MS / 1000 : 0.2);
    if (cue === "win") sound.play("win", cheer ? CHEER_MS / 1000 : 0.2);
    flash(cheer, isRoll ? LANDING_MS : 0, CHEER_MS);
    if (!handover) return;
    const stay = cheer ? CHEER_MS : LINGER_MS;
    standIn(fresh, moment.content);
    document.body.classList.add("lingering");
    lingering = { redraw, waits: waits !== undefined };
    flash(handover, stay, HANDOVER_MS);
    schedule(stay, moveOn);
  }

  function moveOn() {
    const ended = lingering;
    lingering = undefined;
    document.body.classList.remove("lingering");
    if (ended) ended.redraw();
  }

  function hurry() {
    moveOn();
    if (!lingering) clear();
  }

  return { play, hurry, isHeldBack };
}
