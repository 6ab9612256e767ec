// A position far past any real abstract would make a huge sparse array.
const MAX_POSITION = 200_000;
const KEY = '"abstract_inverted_index":';
const [QUOTE, BACKSLASH, COMMA, SPACE, CLOSE_LIST, CLOSE_OBJECT, ZERO] = [...'"\\, ]}0'].map((c) => c.charCodeAt(0));

/** Rebuilds an abstract from OpenAlex's inverted index, `{word: [positions]}`. Positions may have gaps. */
export function rebuildAbstract(index: unknown): string | undefined {
  if (typeof index !== "object" || index === null) return undefined;
  const words: string[] = [];
  for (const [word, positions] of Object.entries(index)) {
    if (!Array.isArray(positions)) continue;
    for (const at of positions) if (Number.isInteger(at) && at >= 0 && at < MAX_POSITION) words[at] = word;
  }
  return words.join(" ");
}

/**
 * Rebuilds the abstract directly from a work's JSON text, and returns it with the rest of the JSON. This is for speed:
 * `JSON.parse` spends most of its time on the inverted index, where every word becomes a property name. Returns
 * `undefined` for anything unusual, and the caller then parses the whole text.
 */
export function extractAbstract(json: string): { abstract: string; rest: string } | undefined {
  const key = json.lastIndexOf(KEY);
  if (key === -1) return undefined;
  const start = key + KEY.length;
  let at = start;
  const next = (): number => {
    while (json.charCodeAt(at) === SPACE) at++;
    return json.charCodeAt(at++);
  };
  if (next() !== "{".charCodeAt(0)) return undefined;

  const words: string[] = [];
  for (let mark = COMMA; mark !== CLOSE_OBJECT; mark = next()) {
    if (mark !== COMMA || next() !== QUOTE) return undefined;
    const opening = at;
    let escaped = false;
    for (let code = json.charCodeAt(at); code !== QUOTE; code = json.charCodeAt(++at)) {
      if (!(code >= SPACE)) return undefined;
      if (code !== BACKSLASH) continue;
      escaped = true;
      at++;
    }
    const word: string = escaped ? JSON.parse(json.slice(opening - 1, at + 1)) : json.slice(opening, at);
    at++;
    if (next() !== ":".charCodeAt(0) || next() !== "[".charCodeAt(0)) return undefined;
    for (let after = COMMA; after !== CLOSE_LIST; after = next()) {
      let position = next() - ZERO;
      if (after !== COMMA || !(position >= 0 && position <= 9)) return undefined;
      for (let digit = json.charCodeAt(at) - ZERO; digit >= 0 && digit <= 9; digit = json.charCodeAt(++at) - ZERO) {
        position = position * 10 + digit;
      }
      if (position < MAX_POSITION) words[position] = word;
    }
  }
  return { abstract: words.join(" "), rest: `${json.slice(0, start)}null${json.slice(at)}` };
}
