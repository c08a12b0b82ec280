import { SAMPLE_RATE } from "./emulator.js";

/** In seconds: how much sound is kept queued, the most that may be, and how long a fade takes. */
const QUEUE = 0.07;
const LONGEST_QUEUE = 0.25;
const FADE = 0.012;
/** The largest change of pitch that keeps the queue at its length. It is a twelfth of a semitone. */
const LARGEST_CORRECTION = 0.005;

/**
 * Queues each frame's samples to begin exactly where the last ones end. Unlike an audio worklet, that also works on a
 * page that is served without HTTPS.
 */
export class Sound {
  #context;
  #fader;
  #volume;
  /** The sample of the context's clock at which the queue ends. */
  #end = 0;
  #averageQueue = QUEUE;
  #isDraining = false;

  /** @param {BaseAudioContext} context at `SAMPLE_RATE` */
  constructor(context) {
    this.#context = context;
    this.#fader = new GainNode(context, { gain: 0 });
    this.#volume = new GainNode(context);
    this.#fader.connect(this.#volume).connect(context.destination);
  }

  /** @param {boolean} muted */
  setMuted(muted) {
    this.#volume.gain.setTargetAtTime(muted ? 0 : 1, this.#context.currentTime, FADE / 2);
  }

  /** The rate at which to make samples, since the sound card's clock and the display's drift apart. */
  wantedRate() {
    const shortfall = Math.max(-1, Math.min(1, (2 * (QUEUE - this.#averageQueue)) / QUEUE));
    return Math.round(SAMPLE_RATE * (1 + LARGEST_CORRECTION * shortfall));
  }

  /** @param {Int16Array} samples left and right in turn */
  play(samples) {
    const [now, length, gain] = [this.#context.currentTime, samples.length / 2, this.#fader.gain];
    const queued = this.#end / SAMPLE_RATE - now;
    // Once samples are left out, the queue must run dry, and so fade out, before any more can follow.
    this.#isDraining ||= queued > LONGEST_QUEUE || queued < 1.5 * FADE;
    if (length === 0 || (this.#isDraining && queued > 0)) return;
    if (this.#isDraining) {
      // A fade out must come after the fade in, and a frame is short when a game turns the screen on or off.
      if (length < 1.25 * FADE * SAMPLE_RATE) return;
      this.#end = Math.ceil((now + QUEUE) * SAMPLE_RATE);
      this.#averageQueue = QUEUE;
      this.#isDraining = false;
      gain.setTargetAtTime(1, this.#end / SAMPLE_RATE, FADE / 6);
    } else {
      this.#averageQueue += (queued - this.#averageQueue) / 60;
      gain.cancelScheduledValues(this.#fadeOutAt());
    }

    const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: SAMPLE_RATE });
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < length; at++) channel[at] = samples[2 * at + side] / 32768;
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#fader);
    source.start(this.#end / SAMPLE_RATE);
    this.#end += length;
    // The next samples cancel this. Without them, as in a pause or a stall, the sound ends with no click.
    gain.setTargetAtTime(0, this.#fadeOutAt(), FADE / 6);
  }

  #fadeOutAt() {
    return this.#end / SAMPLE_RATE - FADE;
  }
}
