import { unaccent } from "../common/text.js";
import { keywordsOf, type SourceRecord } from "../records/record.js";
import { STOP_WORDS } from "./stop-words.js";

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
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isKanaOrHan = (code: number): boolean => code >= 0x3040 && code <= 0x9fff;

// Importing spends much of its time here, so words are hashed in place and never cut out as strings.
const buffer = new Uint32Array(LONGEST_TEXT);

const GAP = 1;
const ACCENT = 2;
/** What each UTF-16 unit folds to, filled in as it is first met. */
const foldedUnits = new Uint16Array(2 ** 16);

function foldUnit(unit: number): number {
  const character = String.fromCharCode(unit);
  const plain = unaccent(character);
  if (plain === "") return ACCENT;
  if (!/[\p{L}\p{N}\p{M}]/u.test(character)) return GAP;
  return (plain.length === 1 ? plain : character.toLowerCase()).charCodeAt(0);
}

/** Writes each word's FNV-1a hash, less any plural `s`, from `start` on. Returns the next free place. */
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
    if (code === GAP) {
      // One more round carries the last letter into the high bits, which are the ones that scent reads.
      if (length >= SHORTEST_WORD) buffer[next++] = withEmphasis(mix(stem, 0), emphasis);
      hash = FNV_OFFSET | 0;
      length = 0;
    } else if (isKanaOrHan(code)) {
      // These scripts have no spaces: each pair of neighbouring characters stands for a word.
      buffer[next++] = withEmphasis(mix(mix(mix(FNV_OFFSET, code), text.charCodeAt(at + 1)), 0), emphasis);
    } else if (code !== ACCENT && (length > 0 || !isDigit(code))) {
      hash = mix(hash, code);
      if (code !== LETTER_S || length < 3) stem = hash;
      length++;
    }
  }
  return next;
}

/** The terms of a short text, in its order, stop words included. */
export const termsIn = (text: string): Uint32Array => buffer.slice(0, hashWords(text, EMPHASIS.once, 0));

// An open-addressed table of the words met in the present record. Stop words hold their slots for good.
const SLOTS = 2 ** 14;
const STOPPED = -1;
const FREE = -2;
const slotWords = new Int32Array(SLOTS);
/** The word's place among the record's terms. */
const slotPlaces = new Int32Array(SLOTS).fill(FREE);
const usedSlots = new Int32Array(LONGEST_TEXT);

function slotFor(word: number): number {
  let slot = (word >>> 16) % SLOTS;
  while (slotPlaces[slot] !== FREE && slotWords[slot] !== word) slot = (slot + 1) % SLOTS;
  slotWords[slot] = word;
  return slot;
}

for (const term of termsIn([...STOP_WORDS].join(" "))) slotPlaces[slotFor(wordOf(term))] = STOPPED;

/**
 * The distinct words of a title, keywords and abstract as terms, those of the title first.
 * The store keeps them, so a change to the hashing needs a migration.
 */
export function termsOf(record: SourceRecord): Uint32Array {
  let count = hashWords(record.title ?? "", EMPHASIS.inTitle, 0);
  count = hashWords(keywordsOf(record).join(" "), EMPHASIS.once, count);
  count = hashWords(record.abstract ?? "", EMPHASIS.once, count);
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const slot = slotFor(wordOf(buffer[at]));
    const place = slotPlaces[slot];
    if (place === FREE) {
      slotPlaces[slot] = kept;
      usedSlots[kept] = slot;
      buffer[kept++] = buffer[at];
    } else if (place !== STOPPED && emphasisOf(buffer[place]) === EMPHASIS.once) {
      buffer[place] = withEmphasis(buffer[place], EMPHASIS.repeated);
    }
  }
  for (let at = 0; at < kept; at++) slotPlaces[usedSlots[at]] = FREE;
  return buffer.slice(0, kept);
}
