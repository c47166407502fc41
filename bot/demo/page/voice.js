// Makes the sample voice note, three hummed notes, so that the page needs no microphone.

const RATE = 8000;
const NOTES = [262, 330, 392]; // in hertz, a second each

export function sampleVoice() {
  const sound = Uint8Array.from({ length: RATE * NOTES.length }, (_, index) => {
    const seconds = index / RATE;
    const loudness = 40 * Math.sin(Math.PI * (seconds % 1));
    return 128 + loudness * Math.sin(2 * Math.PI * NOTES[Math.floor(seconds)] * seconds);
  });
  const long = (number) => Uint32Array.of(number);
  const short = (number) => Uint16Array.of(number);
  // Uncompressed, one channel, one byte to a sample.
  const format = [short(1), short(1), long(RATE), long(RATE), short(1), short(8)];
  const wave = ["RIFF", long(36 + sound.length), "WAVE", "fmt ", long(16), ...format, "data", long(sound.length), sound];
  return new File(wave, "voice.wav", { type: "audio/wav" });
}
