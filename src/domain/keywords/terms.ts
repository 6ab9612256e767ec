// Turns a record's title, keywords and abstract into hashed words and word pairs ("terms"), which the relevance score
// compares.
import { unaccent } from "../common/text.js";
import { getKeywords, type SourceRecord } from "../records/record.js";
import { STOP_WORDS } from "./stop-words.js";

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
/** Multiplying by 2³² divided by the golden ratio spreads a hash over its high bits. */
const GOLDEN_RATIO = 0x9e3779b1;
const SHORTEST_WORD = 2;
/** The number of characters read from a field. It fits any abstract, and limits a record that holds a full text. */
const LONGEST_TEXT = 6000;
const LETTER_S = 115;

/** A term is a 32-bit hash of a word. Its two low bits hold the emphasis: how much the word counts in its paper. */
export const EMPHASIS = { once: 1, repeated: 2, inTitle: 3 } as const;
export const EMPHASIS_BITS = 2;
export const EMPHASIS_MASK = 3;
export const getWordHash = (term: number): number => term >>> EMPHASIS_BITS;
export const getEmphasis = (term: number): number => term & EMPHASIS_MASK;
const withEmphasis = (hash: number, emphasis: number): number => (hash & ~EMPHASIS_MASK) | emphasis;

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, FNV_PRIME);
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isSmallLetter = (code: number): boolean => code >= 97 && code <= 122;
const isKanaOrHan = (code: number): boolean => code >= 0x3040 && code <= 0x9fff;

// Hashing takes much of an import's time, so words are hashed into this shared buffer without creating strings.
const buffer = new Uint32Array(LONGEST_TEXT);
/** Where each word in `buffer` starts in its text. */
const wordStarts = new Int32Array(LONGEST_TEXT);

const SEPARATOR = 1;
const ACCENT = 2;
/** Caches, for each UTF-16 code unit, its lower-case unaccented form, or `SEPARATOR` or `ACCENT`. */
const foldedUnits = new Uint16Array(2 ** 16);

function foldUnit(unit: number): number {
  // The general rule gives the same for ASCII, but its pattern takes a short command several milliseconds to compile.
  if (unit < 0x80) return isDigit(unit) ? unit : isSmallLetter(unit | 0x20) ? unit | 0x20 : SEPARATOR;
  const character = String.fromCharCode(unit);
  const plain = unaccent(character);
  if (plain === "") return ACCENT;
  if (!/[\p{L}\p{N}\p{M}]/u.test(character)) return SEPARATOR;
  return (plain.length === 1 ? plain : character.toLowerCase()).charCodeAt(0);
}

/**
 * Writes the FNV-1a hash of each word, without a plural `s`, to `buffer` from `start` on. Returns the next free index.
 */
function hashWords(text: string, emphasis: number, start: number): number {
  const end = Math.min(text.length, LONGEST_TEXT);
  let next = start;
  let hash = FNV_OFFSET | 0;
  let stem = hash;
  let length = 0;
  for (let at = 0; at <= end && next < buffer.length; at++) {
    const unit = at < end ? text.charCodeAt(at) : 0;
    foldedUnits[unit] ||= foldUnit(unit);
    const code = foldedUnits[unit];
    if (code === SEPARATOR) {
      // One more round mixes the last letter into the high bits, which are the ones that the relevance score uses.
      if (length >= SHORTEST_WORD) buffer[next++] = withEmphasis(mix(stem, 0), emphasis);
      hash = FNV_OFFSET | 0;
      length = 0;
    } else if (isKanaOrHan(code)) {
      // Chinese and Japanese have no spaces, so each pair of neighbouring characters counts as a word.
      wordStarts[next] = at;
      buffer[next++] = withEmphasis(mix(mix(mix(FNV_OFFSET, code), text.charCodeAt(at + 1)), 0), emphasis);
    } else if (code !== ACCENT && (length > 0 || !isDigit(code))) {
      if (length === 0) wordStarts[next] = at;
      hash = mix(hash, code);
      if (code !== LETTER_S || length < 3) stem = hash;
      length++;
    }
  }
  return next;
}

/** The terms of a short text in their order, including stop words. */
export const hashTextTerms = (text: string): Uint32Array => buffer.slice(0, hashWords(text, EMPHASIS.once, 0));

// An open-addressing hash table of the words seen in the current record. Stop words stay in it permanently.
const SLOTS = 2 ** 14;
const STOP_WORD = -1;
const FREE = -2;
const slotWords = new Int32Array(SLOTS);
/** For each slot, the index of its word among the record's terms, or `FREE` or `STOP_WORD`. */
const slotIndexes = new Int32Array(SLOTS).fill(FREE);
const usedSlots = new Int32Array(LONGEST_TEXT);

function findSlot(word: number): number {
  let slot = (word >>> 16) % SLOTS;
  while (slotIndexes[slot] !== FREE && slotWords[slot] !== word) slot = (slot + 1) % SLOTS;
  slotWords[slot] = word;
  return slot;
}

for (const term of hashTextTerms([...STOP_WORDS].join(" "))) slotIndexes[findSlot(getWordHash(term))] = STOP_WORD;

/** Copies the first `count` terms of `terms`, each once and without stop words. A repeated term gains emphasis. */
function takeDistinct(terms: Uint32Array, count: number): Uint32Array {
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const slot = findSlot(getWordHash(terms[at]));
    const index = slotIndexes[slot];
    if (index === FREE) {
      slotIndexes[slot] = kept;
      usedSlots[kept] = slot;
      terms[kept++] = terms[at];
    } else if (index !== STOP_WORD && getEmphasis(terms[index]) === EMPHASIS.once) {
      terms[index] = withEmphasis(terms[index], EMPHASIS.repeated);
    }
  }
  for (let at = 0; at < kept; at++) slotIndexes[usedSlots[at]] = FREE;
  return terms.slice(0, kept);
}

const pairBuffer = new Uint32Array(LONGEST_TEXT);

/**
 * Writes a term for each two neighbouring words of `buffer` to `pairBuffer` from `next` on. Returns the next free
 * index.
 */
function hashPairs(start: number, end: number, next: number): number {
  let count = next;
  for (let at = start + 1; at < end; at++) {
    const hash = Math.imul(mix(mix(FNV_OFFSET, getWordHash(buffer[at - 1])), getWordHash(buffer[at])), GOLDEN_RATIO);
    pairBuffer[count++] = withEmphasis(hash, getEmphasis(buffer[at]));
  }
  return count;
}

export type RecordTerms = {
  /** The distinct words of the title, keywords and abstract, in that order and without stop words. */
  words: Uint32Array;
  /** The distinct pairs of neighbouring words in the title and abstract. Stop words count here, as in `in mice`. */
  pairs: Uint32Array;
};

/** A record's terms. They are stored in the library, so a change to the hashing needs a new workspace format. */
export function hashRecordText(record: SourceRecord): RecordTerms {
  const titleEnd = hashWords(record.title ?? "", EMPHASIS.inTitle, 0);
  const keywordsEnd = hashWords(getKeywords(record).join(" "), EMPHASIS.once, titleEnd);
  const end = hashWords(record.abstract ?? "", EMPHASIS.once, keywordsEnd);
  const pairCount = hashPairs(keywordsEnd, end, hashPairs(0, titleEnd, 0));
  return { words: takeDistinct(buffer, end), pairs: takeDistinct(pairBuffer, pairCount) };
}

export const hashRecordTerms = (record: SourceRecord): Uint32Array => hashRecordText(record).words;

const WORD_AT_START = /^(?:[\u3040-\u9fff]{1,2}|[\p{L}\p{M}\p{N}]+)/u;
const LONGEST_WORD = 60;

/**
 * Returns a function that gives a term as `text` first spells it, but in lower case, or `undefined` if it is not there.
 * Only hashes of words are stored, so they must be looked up in the text. It is valid until another text is hashed.
 */
export function createSpeller(text: string): (term: number) => string | undefined {
  const count = hashWords(text, EMPHASIS.once, 0);
  return (term) => {
    const wanted = withEmphasis(term, EMPHASIS.once);
    let at = 0;
    while (at < count && (buffer[at] | 0) !== wanted) at++;
    if (at === count) return undefined;
    return WORD_AT_START.exec(text.slice(wordStarts[at], wordStarts[at] + LONGEST_WORD))?.[0].toLowerCase();
  };
}
