import { keywordsOf, type SourceRecord } from "./record.js";
import { STOP_WORDS } from "./stop-words.js";
import { fold } from "./text.js";

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const SHORTEST_WORD = 2;
/** Enough for any abstract; it bounds the rare record that holds a full text. */
const LONGEST_TEXT = 6000;
const LETTER_S = 115;

/** A term is a word's hash with, in its two low bits, how much the word counts in its paper. */
export const EMPHASIS = { once: 1, repeated: 2, inTitle: 3 } as const;
export const EMPHASIS_BITS = 2;
const EMPHASIS_MASK = 3;
export const wordOf = (term: number): number => term >>> EMPHASIS_BITS;
export const emphasisOf = (term: number): number => term & EMPHASIS_MASK;
const withEmphasis = (hash: number, emphasis: number): number => (hash & ~EMPHASIS_MASK) | emphasis;

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, FNV_PRIME);
const isLetter = (code: number): boolean => (code >= 97 && code <= 122) || code > 127;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isKanaOrHan = (code: number): boolean => code >= 0x3040 && code <= 0x9fff;

// Importing spends much of its time here, so words are hashed in place into one buffer and never cut out as strings.
const buffer = new Uint32Array(LONGEST_TEXT);

/** Writes each word's FNV-1a hash, less any plural `s`, from `start` on. Returns the next free place. */
function hashWords(text: string, emphasis: number, start: number): number {
  const head = text.slice(0, LONGEST_TEXT);
  const plain = `${/[^ -~]/.test(head) ? fold(head) : head.toLowerCase()} `;
  let next = start;
  let hash = FNV_OFFSET | 0;
  let stem = hash;
  let length = 0;
  for (let at = 0; at < plain.length && next < buffer.length; at++) {
    const code = plain.charCodeAt(at);
    if (isKanaOrHan(code)) {
      // These scripts have no spaces: each pair of neighbouring characters stands for a word.
      buffer[next++] = withEmphasis(mix(mix(mix(FNV_OFFSET, code), plain.charCodeAt(at + 1)), 0), emphasis);
    } else if (isLetter(code) || (length > 0 && isDigit(code))) {
      hash = mix(hash, code);
      if (code !== LETTER_S || length < 3) stem = hash;
      length++;
    } else if (length > 0) {
      // One more round carries the last letter into the high bits, which are the ones that scent reads.
      if (length >= SHORTEST_WORD) buffer[next++] = withEmphasis(mix(stem, 0), emphasis);
      hash = FNV_OFFSET | 0;
      length = 0;
    }
  }
  return next;
}

/** The terms of a short text, in its order, stop words included. */
export const termsIn = (text: string): Uint32Array => buffer.slice(0, hashWords(text, EMPHASIS.once, 0));

const STOPPED = new Set(termsIn([...STOP_WORDS].join(" ")).map(wordOf));

/**
 * The distinct words of a title, keywords and abstract, as terms in ascending order.
 * The store keeps them, so a change to the hashing needs a migration.
 */
export function termsOf(record: SourceRecord): Uint32Array {
  let count = hashWords(record.title ?? "", EMPHASIS.inTitle, 0);
  count = hashWords(keywordsOf(record).join(" "), EMPHASIS.once, count);
  count = hashWords(record.abstract ?? "", EMPHASIS.once, count);
  const terms = buffer.subarray(0, count).sort();
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const term = terms[at];
    if (kept > 0 && wordOf(terms[kept - 1]) === wordOf(term)) {
      terms[kept - 1] = withEmphasis(term, Math.max(emphasisOf(term), EMPHASIS.repeated));
    } else if (!STOPPED.has(wordOf(term))) {
      terms[kept++] = term;
    }
  }
  return terms.slice(0, kept);
}
