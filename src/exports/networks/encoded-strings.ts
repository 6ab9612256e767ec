const WORD = 8;
/** How many bytes past the end of a string `copy` may overwrite. */
export const OVERRUN = 2 * WORD;

/**
 * Short strings encoded into one buffer, each starting at a word of eight bytes. Copying them two words at a time is much
 * faster than calling `Buffer.copy` for each.
 */
export class EncodedStrings {
  /**
   * Copying bytes as a float could alter only a NaN, and UTF-8 never forms one: no byte from F0 up is followed by 7F or
   * FF.
   */
  private readonly words: Float64Array;
  /** Two entries for each string: its first word, and its length in bytes. */
  private readonly places: Int32Array;
  readonly longest: number;

  constructor(texts: readonly string[]) {
    const places = new Int32Array(2 * texts.length);
    const packed = Buffer.from(texts.join(""));
    const isAscii = packed.length === texts.reduce((sum, text) => sum + text.length, 0);
    let wordCount = 0;
    let longest = 0;
    for (let index = 0; index < texts.length; index++) {
      const length = isAscii ? texts[index].length : Buffer.byteLength(texts[index]);
      places[2 * index] = wordCount;
      places[2 * index + 1] = length;
      wordCount += Math.ceil(length / WORD);
      longest = Math.max(longest, length);
    }
    this.places = places;
    this.longest = longest;
    this.words = new Float64Array(wordCount + 2);
    spreadOut(packed, places, new Uint8Array(this.words.buffer));
  }

  /** Copies one string to `out` and returns the offset at which it ends. Up to `OVERRUN` more bytes are overwritten. */
  copy(index: number, out: DataView, start: number): number {
    const { words, places } = this;
    const end = start + places[2 * index + 1];
    for (let word = places[2 * index], at = start; at < end; word += 2, at += 2 * WORD) {
      out.setFloat64(at, words[word], true);
      out.setFloat64(at + WORD, words[word + 1], true);
    }
    return end;
  }
}

/** Copies strings that lie end to end to their places. */
function spreadOut(packed: Uint8Array, places: Int32Array, bytes: Uint8Array): void {
  for (let entry = 0, from = 0; entry < places.length; entry += 2) {
    for (let at = WORD * places[entry], end = at + places[entry + 1]; at < end; at++) bytes[at] = packed[from++];
  }
}
