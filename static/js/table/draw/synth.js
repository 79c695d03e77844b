/** Synthesises the table's sounds. A card is filtered noise over a low thump from the table beneath it. */

/**
 * @typedef {object} Envelope
 * @property {number} level the peak gain
 * @property {number} decay seconds from the peak to silence
 * @property {number} [attack] seconds to the peak
 * @property {number} [at] seconds from the start of the sound
 *
 * @typedef {ReturnType<typeof createSynth>} Synth
 */

const RIFFLE_CARDS = 20;
const FLOURISH_HERTZ = [523, 659, 784, 1047, 1319];

/** @param {BaseAudioContext} audio */
export function createSynth(audio) {
  const noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  const samples = noise.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  // Card stock is dull. Without this filter the noise sounds like static.
  const output = new BiquadFilterNode(audio, { type: "lowpass", frequency: 7000 });
  output.connect(audio.destination);

  /** @param {AudioNode} source @param {Envelope} envelope @returns {number[]} when it starts and ends */
  function shape(source, { level, decay, attack = 0.001, at = 0 }) {
    const volume = new GainNode(audio, { gain: 0 });
    // The small lead keeps the attack from falling in a block that has already been rendered.
    const start = audio.currentTime + 0.01 + at;
    const end = start + attack + decay;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(level, start + attack);
    volume.gain.exponentialRampToValueAtTime(level / 1000, end);
    source.connect(volume).connect(output);
    return [start, end];
  }

  /**
   * A band of noise that sweeps between two pitches.
   * @param {number} from
   * @param {number} to
   * @param {Envelope} envelope
   */
  function burst(from, to, envelope) {
    // Each burst differs a little, since identical repeats sound mechanical.
    const pitch = 0.9 + Math.random() * 0.2;
    const source = new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
    const band = new BiquadFilterNode(audio, { type: "bandpass", Q: 0.9 });
    const [start, end] = shape(source.connect(band), envelope);
    band.frequency.setValueAtTime(from * pitch, start);
    band.frequency.exponentialRampToValueAtTime(to * pitch, end);
    source.start(start, Math.random());
    source.stop(end);
  }

  /** @param {number} frequency @param {Envelope} envelope */
  function tone(frequency, envelope) {
    const source = new OscillatorNode(audio, { frequency });
    const [start, end] = shape(source, envelope);
    source.start(start);
    source.stop(end);
  }

  /** A card's edge snaps down, and then its face lands. @param {number} pitch @param {number} at */
  function land(pitch, at) {
    burst(pitch, pitch / 2, { level: 0.6, decay: 0.04, at });
    burst(800, 350, { level: 0.7, decay: 0.09, at: at + 0.007 });
    tone(150, { level: 0.08, decay: 0.07, at: at + 0.007 });
  }

  /** @param {number} frequency @param {Envelope} envelope */
  function chime(frequency, envelope) {
    tone(frequency, envelope);
    tone(frequency * 4, { ...envelope, level: envelope.level / 5, decay: envelope.decay / 4 });
  }

  return {
    place() {
      burst(1800, 3000, { level: 0.07, attack: 0.04, decay: 0.1 });
      land(2800, 0.055);
    },
    /** A card can only turn once it is uncovered, so this comes just after `place` or `home`. */
    flip() {
      burst(1200, 5000, { level: 0.12, attack: 0.04, decay: 0.04, at: 0.13 });
      burst(4200, 2400, { level: 0.45, decay: 0.035, at: 0.18 });
    },
    home() {
      land(3800, 0.04);
      chime(1047, { level: 0.04, decay: 0.4, at: 0.05 });
    },
    slide() {
      burst(3200, 900, { level: 0.2, attack: 0.06, decay: 0.22 });
      burst(900, 500, { level: 0.3, decay: 0.06, at: 0.12 });
    },
    riffle() {
      for (let card = 0; card < RIFFLE_CARDS; card++) {
        const part = card / RIFFLE_CARDS;
        const level = 0.15 + 0.3 * Math.sin(Math.PI * part);
        burst(2000 + 1400 * part, 1400, { level, decay: 0.05, at: 0.62 * part - 0.14 * part ** 2 });
      }
      land(2400, 0.53);
    },
    refused() {
      for (const at of [0, 0.1]) {
        burst(520, 260, { level: 0.6, decay: 0.07, at });
        tone(190 - 300 * at, { level: 0.12, attack: 0.003, decay: 0.11, at });
      }
    },
    won() {
      for (const [index, frequency] of FLOURISH_HERTZ.entries()) {
        chime(frequency, { level: 0.09, attack: 0.004, decay: 0.7, at: 0.15 + 0.085 * index });
        chime(frequency, { level: 0.04, attack: 0.01, decay: 1.4, at: 0.65 + 0.012 * index });
      }
    },
  };
}
