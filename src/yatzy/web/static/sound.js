// The table's sounds, made here from tones and noise.

export function mountSound({ signal, listen, on, later }, settings) {
  let audio, hiss;

  // Browsers allow sound only after a tap, and stop it again when the screen is locked.
  function wake() {
    if (!settings.isOn("sound") || !window.AudioContext) return;
    if (!audio) audio = new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }
  listen(window, "click", wake, true);
  listen(window, "keydown", wake, true);
  on("click", "[data-setting=sound]", () => {
    wake();
    play("keep");
  });
  listen(document, "visibilitychange", () => audio && !document.hidden && wake());

  function close() {
    if (audio) audio.close();
    audio = undefined;
  }
  listen(window, "pagehide", close);
  signal.addEventListener("abort", close);

  function fade(source, into, after, seconds, loudness) {
    const [start, volume] = [audio.currentTime + after, new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    into.connect(volume).connect(audio.destination);
    source.start(start);
    source.stop(start + seconds);
  }

  // `step` is in semitones from the C above middle C.
  function tone(step, after, seconds = 0.35, loudness = 0.16) {
    const source = new OscillatorNode(audio, { type: "triangle", frequency: 523.25 * 2 ** (step / 12) });
    fade(source, source, after, seconds, loudness);
  }

  function noise(frequency, Q, after, seconds, loudness) {
    if (!hiss) {
      hiss = new AudioBuffer({ length: 8000, sampleRate: 44100 });
      const samples = Float32Array.from({ length: 8000 }, () => Math.random() * 2 - 1);
      hiss.copyToChannel(samples, 0);
    }
    const source = new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
    const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q });
    fade(source, source.connect(filter), after, seconds, loudness);
  }

  function tune(steps, after, beat, chord) {
    for (const [index, step] of steps.entries()) tone(step, after + index * beat);
    for (const step of chord) tone(step, after + steps.length * beat, 1, 0.1);
  }

  const sounds = {
    // Dice bounce quickly at first, and then settle.
    rattle() {
      for (let n = 0; n < 9; n++) {
        const after = n * (0.025 + n * 0.003) + Math.random() * 0.02;
        noise(1500 + Math.random() * 1800, 5, after, 0.05, 1.5 - n / 8);
      }
    },
    keep: () => tone(7, 0, 0.09),
    release: () => tone(0, 0, 0.09),
    pencil() {
      for (const [n, after] of [0, 0.1, 0.17].entries()) noise(3600 + n * 700, 1.5, after, 0.12, 0.3);
    },
    yatzy: (after) => tune([0, 4, 7, 12, 7], after, 0.1, [4, 7, 12, 16]),
    bonus: (after) => tune([7, 11], after, 0.11, [14, 19]),
    win: (after) => tune([-5, 0, 4, 7, 7, 4], after, 0.16, [0, 4, 7, 12]),
    call: (after) => tune([4, 9], after, 0.14, []),
  };

  function play(name, after = 0) {
    // What is played while the sound is stopped would all come at once later.
    if (!settings.isOn("sound") || !audio || document.hidden) return;
    const asked = performance.now();
    const start = () => audio && performance.now() - asked < 500 && sounds[name](after);
    // Building a sound takes longer than a frame, so the move is shown first.
    if (audio.state === "running") requestAnimationFrame(() => later(0, start));
    else audio.resume().then(start, () => {});
  }

  // Telling someone that it is their turn, or that a question waits.
  function ring() {
    const { vibrate, userActivation } = navigator;
    if (vibrate && userActivation && userActivation.hasBeenActive) navigator.vibrate([120, 60, 120]);
    play("call", 0.3);
  }

  return { play, ring };
}
