// Keeping the screen on during a game.

let lock;

// The browser lets go of the lock when the page is hidden, so call this again on its return.
export async function keepAwake(isInGame) {
  const isWanted = isInGame && !document.hidden;
  const held = await lock;
  if (isWanted === Boolean(held && !held.released)) return;
  lock = isWanted ? navigator.wakeLock?.request("screen").catch(() => {}) : held.release();
}
