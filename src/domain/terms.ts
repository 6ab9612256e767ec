import { keywordsOf, type SourceRecord } from "./record.js";
import { fold } from "./text.js";

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const SHORTEST_WORD = 3;
/** Enough for any abstract; it bounds the rare record that holds a full text. */
const LONGEST_TEXT = 6000;

/** The low bits of a term say how much it counts in its paper, from 1 to 3; the rest is the word's hash. */
const EMPHASIS_BITS = 2;
const MOST_EMPHASIS = 3;
export const wordOf = (term: number): number => term >>> EMPHASIS_BITS;
export const emphasisOf = (term: number): number => term & MOST_EMPHASIS;

const words = new Uint32Array(LONGEST_TEXT);

/** Puts the FNV-1a hash of each word, less a plural `s`, into `words` from `start`, and returns the next free place. */
function hashWords(text: string, emphasis: number, start: number): number {
  const head = text.slice(0, LONGEST_TEXT);
  const plain = /[^ -~]/.test(head) ? fold(head) : head.toLowerCase();
  let next = start;
  let hash = FNV_OFFSET;
  let stem = hash;
  let length = 0;
  for (let at = 0; at <= plain.length && next < words.length; at++) {
    const code = at < plain.length ? plain.charCodeAt(at) : 0;
    // Chinese and Japanese have no spaces: each pair of neighbouring characters stands for a word.
    if (code >= 0x3040 && code <= 0x9fff) {
      const pair = Math.imul(Math.imul(FNV_OFFSET ^ code, FNV_PRIME) ^ plain.charCodeAt(at + 1), FNV_PRIME);
      words[next++] = (pair & ~MOST_EMPHASIS) | emphasis;
    } else if ((code >= 97 && code <= 122) || code > 127 || (length > 0 && code >= 48 && code <= 57)) {
      hash = Math.imul(hash ^ code, FNV_PRIME);
      if (code !== 115) stem = hash;
      length++;
    } else if (length > 0) {
      if (length >= SHORTEST_WORD) words[next++] = (stem & ~MOST_EMPHASIS) | emphasis;
      hash = FNV_OFFSET;
      stem = hash;
      length = 0;
    }
  }
  return next;
}

/** The distinct words of a title, keywords and abstract, hashed and in ascending order. The store keeps them. */
export function termsOf(record: SourceRecord): Uint32Array {
  let count = hashWords(record.title ?? "", MOST_EMPHASIS, 0);
  count = hashWords(keywordsOf(record).join(" "), 1, count);
  count = hashWords(record.abstract ?? "", 1, count);
  const sorted = words.subarray(0, count).sort();
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const term = sorted[at];
    if (kept === 0 || wordOf(sorted[kept - 1]) !== wordOf(term)) sorted[kept++] = term;
    else sorted[kept - 1] = (term & ~MOST_EMPHASIS) | Math.max(emphasisOf(term), 2);
  }
  return sorted.slice(0, kept);
}
