// Reads the words of titles and abstracts from which the terms of a term map are made.
import { toPlainText } from "../common/markup.js";
import { createWordReader, type Phrase } from "./phrases.js";

/** Words that abstracts of every field have, written as `Phrase.key` has them. Like stop words, they end a phrase. */
const ABSTRACT_WORDS = new Set(
  (
    "able above abstract according achieve achieved additional additionally aim aimed allow allowed almost although " +
    "analyzed analysed another applied around article assess assessed author available background because become " +
    "below best better compare compared conclude concluded conclusion conducted consider considered current currently " +
    "demonstrate demonstrated describe described despite determine determined developed different discuss discussed " +
    "due eight either especially et etc evaluate evaluated even examine examined find finding finally first five found " +
    "four furthermore give given good greater he her higher his hypothesis identified important include included " +
    "increased indicate indicated investigate investigated just known larger least less lower made main make many " +
    "might moreover much must need needed nine objective observed obtained often order per performed possible " +
    "present presented previous previously propose proposed provide provided purpose recently reported require " +
    "required respectively result resulted resulting revealed same second seven several she show showed showing shown " +
    "significant significantly similar since six so some still studied suggest suggested ten therefore thus too " +
    "underwent up various very whereas work yet " +
    "achieving allowing consisting depending existing having increasing leading making obtaining providing reducing"
  ).split(" "),
);

const LONGEST_ABSTRACT = 10_000;
const COPYRIGHT_MARK = String.raw`(?:©|\(c\) ?(?=\d{4})|\bcopyright (?=©|\(c\)|\d{4}))`;
/** Near the end of an abstract, a copyright notice takes all the rest. Elsewhere it is one sentence. */
const COPYRIGHT = new RegExp(`${COPYRIGHT_MARK}(?:[^.]{0,120}\\.(?=.{200})|.{0,320}$)|\\ball rights reserved`, "gis");
/** The heading of a part of a structured abstract, such as `Study design:`. */
const HEADING = /(?<=^|[.!?] ?)\s*\p{Lu}[\p{L}/]+(?:,? [\p{L}/&]+){0,3}:/gu;
/**
 * A hyphen between two whole words, so that `bit-patterned` is `bit patterned`, while `x-ray` and `non-linear` stay.
 */
const JOINING_HYPHEN =
  /[-‐‑](?<=\p{L}{3}.)(?<!\b(?:non|pre|post|anti|sub|semi|multi|inter|intra|micro|nano|ultra).)(?=\p{L}{3})/giu;

/** Creates a function that lists a paper's words, with `null` wherever a phrase must end. */
export function createTextReader(): (title: string | null, abstract: string | null) => (Phrase | null)[] {
  const readWords = createWordReader();
  const read = (text: string): (Phrase | null)[] =>
    readWords(text.replace(JOINING_HYPHEN, " ")).map((word) => (word && ABSTRACT_WORDS.has(word.key) ? null : word));
  return (title, abstract) => {
    const plain = toPlainText(abstract?.slice(0, LONGEST_ABSTRACT) ?? "") ?? "";
    return [...read(title ?? ""), null, ...read(plain.replace(COPYRIGHT, ". ").replace(HEADING, " . ")), null];
  };
}
