// An approximation of OpenAlex's search for the test server. It shares no code with the product, so that it can check
// the product's results.
export class BadQuery extends Error {}

const splitWords = (text) => text.toLowerCase().match(/[\p{L}\p{N}*?]+/gu) ?? [];
const stem = (word) => word.replace(/(?<=...)s$/, "");

function searchedFields(work, titleOnly) {
  const abstract = [];
  for (const [word, places] of Object.entries(work.abstract_inverted_index ?? {})) {
    for (const at of places) abstract[at] = word;
  }
  const texts = titleOnly ? [work.title] : [work.title, abstract.join(" ")];
  return texts.map((text) => splitWords((text ?? "").replace(/[*?]/g, " ")));
}

function wordTest(word, exact) {
  if (!/[*?]/.test(word)) return exact ? (seen) => seen === word : (seen) => stem(seen) === stem(word);
  if (/^[*?]|^.{0,2}\*/.test(word)) throw new BadQuery("A wildcard needs 3 characters before it.");
  const pattern = new RegExp(`^${word.replaceAll("*", ".*").replaceAll("?", ".")}$`);
  return (seen) => pattern.test(seen);
}

function phraseTest(token, exact) {
  const slop = Number(token.match(/~(\d+)$/)?.[1] ?? 0);
  const [first, ...rest] = splitWords(token.replace(/~\d+$/, "")).map((word) => wordTest(word, exact));
  const around = (words, at) => words.slice(Math.max(0, at - slop), at + slop + 1);
  return (fields) =>
    fields.some((words) =>
      words.some((word, at) => first(word) && rest.every((test, offset) => around(words, at + offset + 1).some(test))),
    );
}

/** Turns a query into a test of a work. `name`, the parameter or filter, selects the fields and whether to stem. */
export function compileSearch(name, query) {
  const exact = name.endsWith(".exact");
  if (/\||(^|\s)!/.test(query)) throw new BadQuery("A search may not hold | or a word starting with !.");
  if (!exact && /[*?]/.test(query)) throw new BadQuery("Wildcards need the .exact form.");
  if (/^NOT |(\(|OR )NOT /.test(query)) throw new BadQuery("NOT needs something to exclude from.");
  const tokens = query.match(/"[^"]*"(~\d+)?|[()]|[^\s()]+/g) ?? [];
  if (tokens.length > 1 && tokens.some((token) => /^".*[*?]/.test(token))) {
    throw new BadQuery("A wildcard phrase must be the entire query.");
  }
  const unparsable = () => new BadQuery("The search cannot be parsed.");
  let at = 0;

  function operand() {
    const token = tokens[at++];
    if (token === undefined || ["AND", "OR", ")"].includes(token)) throw unparsable();
    if (token !== "NOT" && token !== "(") return phraseTest(token, exact);
    const inner = token === "NOT" ? operand() : alternatives();
    if (token === "NOT") return (fields) => !inner(fields);
    if (tokens[at++] !== ")") throw unparsable();
    return inner;
  }
  function conjunction() {
    const parts = [operand()];
    while (at < tokens.length && !["OR", ")"].includes(tokens[at])) {
      if (tokens[at] === "AND") at++;
      parts.push(operand());
    }
    return (fields) => parts.every((part) => part(fields));
  }
  function alternatives() {
    const parts = [conjunction()];
    while (tokens[at] === "OR") {
      at++;
      parts.push(conjunction());
    }
    return (fields) => parts.some((part) => part(fields));
  }

  const matches = alternatives();
  if (at < tokens.length) throw unparsable();
  const titleOnly = /^(search\.title|title\.search)(\.exact)?$/.test(name);
  return (work) => matches(searchedFields(work, titleOnly));
}
