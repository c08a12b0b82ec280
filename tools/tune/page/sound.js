// Plays each frame's samples right after the last frame's.

const CUSHION_SECONDS = 0.05;
const LONGEST_DELAY_SECONDS = 0.25;

let context;
let playedUntil = 0;

/** A browser allows sound only after a key or a click. */
export function allowSound(sampleRate) {
  context ??= new AudioContext({ sampleRate });
  if (context.state === "suspended") context.resume();
}

export function playSound(samples) {
  if (context?.state !== "running" || !samples.length) return;
  if (playedUntil < context.currentTime) playedUntil = context.currentTime + CUSHION_SECONDS;
  if (playedUntil > context.currentTime + LONGEST_DELAY_SECONDS) return;
  const buffer = context.createBuffer(2, samples.length / 2, context.sampleRate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let at = 0; at < channel.length; at++) channel[at] = samples[2 * at + side] / 32768;
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(playedUntil);
  playedUntil += buffer.duration;
}
