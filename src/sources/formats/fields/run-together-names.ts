/** A capital straight after a small letter, a Chinese character or `Jr.`, and followed by the rest of a name. */
const JOIN = /(?<=[\p{Ll}\p{sc=Han}]|Jr\.)(?=\p{Lu}(?:[\p{Ll}.'’-]|\p{Lu}|$))/u;
const ALWAYS_PREFIX = /(?:^|-)(?:Mc|Mac|Fitz|[dl])$/;
/** These begin family names such as `DeFrancisco`, but are family names too. */
const PREFIX_OR_NAME = /^(?:D[aeiu]|Del|L[aeo]|Van|Von|[AE]l|St|de|van)$/;

/** Splits a word into one person's family name and the next one's given name. `splitsPrefix` also splits `LeMira`. */
function splitWord(word: string, splitsPrefix: boolean): string[] {
  const pieces = word.split(JOIN);
  const isPrefix =
    ALWAYS_PREFIX.test(pieces[0]) || (PREFIX_OR_NAME.test(pieces[0]) && (pieces.length > 2 || !splitsPrefix));
  const length = isPrefix ? 2 : 1;
  return pieces.length > length ? [pieces.slice(0, length).join(""), pieces.slice(length).join("")] : [word];
}

/**
 * Splits full names that have nothing between them, as in SpringerLink's CSV: `Petra XuMinHo Dask`. A name has at least
 * two words, so the first and the last word are never split, and any other at most once.
 */
export function splitRunTogetherNames(text: string): string[] {
  if (!JOIN.test(text)) return [text];
  const words = text.split(" ");
  const isInner = (at: number): boolean => at > 0 && at < words.length - 1;
  const isList = words.some((word, at) => isInner(at) && splitWord(word, false).length > 1);
  return words
    .map((word, at) => (isInner(at) ? splitWord(word, isList).join("\n") : word))
    .join(" ")
    .split("\n");
}
