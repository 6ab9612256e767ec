export const WORD = 8;

/**
 * Short strings encoded into one buffer. Copying them eight bytes (one word) at a time is much faster than calling
 * `Buffer.copy` for each.
 */
export class EncodedStrings {
  private readonly view: DataView;
  private readonly start: Int32Array;
  readonly longest: number = 0;

  constructor(texts: readonly string[]) {
    const joined = texts.join("") + " ".repeat(WORD);
    const bytes = Buffer.from(joined);
    const isAscii = bytes.length === joined.length;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.start = new Int32Array(texts.length + 1);
    for (let index = 0; index < texts.length; index++) {
      const length = isAscii ? texts[index].length : Buffer.byteLength(texts[index]);
      this.start[index + 1] = this.start[index] + length;
      this.longest = Math.max(this.longest, length);
    }
  }

  /** Copies one string to `out` and returns the offset at which it ends. Up to a word after that is overwritten too. */
  copy(index: number, out: DataView, at: number): number {
    const { view, start } = this;
    const from = start[index];
    const length = start[index + 1] - from;
    // Copying bytes as a float could alter only a NaN, and UTF-8 never forms one: no byte from F0 up is followed by 7F
    // or FF.
    for (let done = 0; done < length; done += WORD) out.setFloat64(at + done, view.getFloat64(from + done, true), true);
    return at + length;
  }
}
