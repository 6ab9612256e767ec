/** Wraps `words` into lines that pass `fits`. A word too long for a line is broken between its characters. */
export function wrapWords(words: readonly string[], fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(joined)) lines[lines.length - 1] = joined;
    else if (fits(word)) lines.push(word);
    else {
      lines.push("");
      for (const character of word) {
        if (fits(lines.at(-1) + character)) lines[lines.length - 1] += character;
        else lines.push(character);
      }
    }
  }
  return lines;
}
