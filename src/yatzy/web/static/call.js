// Telling someone that it is their turn: a chime, a buzz and the tab's title.

const plainTitle = document.title;
let audio;

// Browsers allow sound only from a context that a tap has started.
addEventListener("click", () => (audio ??= new AudioContext()).resume());

export function showCall(text) {
  document.title = text ? `${text} ${plainTitle}` : plainTitle;
}

export function ring() {
  if (!audio) return;
  navigator.vibrate?.([120, 60, 120]);
  [660, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}
