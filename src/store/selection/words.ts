// The SQL for the words of a `--where` expression.
import { groupBy, splitIntoChunks } from "../../domain/common/collections.js";
import type { TextField, WordCondition } from "../../domain/query/filter/selection.js";
import { edgeKey, matchPhrases, matchPlainPiece, splitTerm } from "../../domain/query/filter/word-pattern.js";
import type { Expression, Term } from "../../domain/query/search/expression.js";
import { createTextMatcher } from "../../domain/query/search/match.js";
import { among, type Parameter, type Sql } from "../database/sql.js";
import { ABSTRACTS } from "../papers/corrections.js";

/** Adds a value to the statement's parameters, and returns its placeholder. */
export type Bind = (value: Parameter) => string;

/** A condition on one text, given as an SQL expression. */
type TextTest = (text: string) => string;

/** One pattern finds many words in the time of one, but the database limits its size. */
const PHRASES_PER_PATTERN = 25;
/**
 * A text is first searched for a plain piece of each phrase (see `matchPlainPiece`), which rules most texts out. With more
 * phrases than this, that is no faster than their one pattern.
 */
const MOST_PIECES = 6;

/** For each field, its texts as rows of (paper, text), among those that pass `test`. */
const TEXTS: Record<TextField, (test: TextTest) => string> = {
  title: (test) => `SELECT paper, title AS text FROM papers WHERE ${test("title")}`,
  venue: (test) => `SELECT paper, venue AS text FROM papers WHERE ${test("venue")}`,
  abstract: (test) =>
    `SELECT paper, text FROM (SELECT record, abstract AS text FROM ${ABSTRACTS} WHERE ${test("abstract")})
     JOIN (SELECT paper, abstract_record AS record FROM papers) USING (record)`,
  keyword: (test) => selectItems("keywords", test),
  author: (test) => selectItems("authors", test),
};

/** Testing the whole JSON list first spares unpacking most lists. */
const selectItems = (list: string, test: TextTest): string => `
  FROM (SELECT paper, unnest(from_json(${list}, '["VARCHAR"]')) AS text FROM papers WHERE ${test(list)}) WHERE ${test("text")}`;

const matchAny = (text: string, patterns: string[], flag: "i" | "c" = "i"): string =>
  `(${patterns.map((pattern) => `regexp_matches(${text}, ${pattern}, '${flag}')`).join(" OR ")})`;

function testPhrases(phrases: string[][], bind: Bind): TextTest {
  const chunks = [...groupBy(phrases, edgeKey).values()].flatMap((alike) =>
    splitIntoChunks(alike, PHRASES_PER_PATTERN),
  );
  const patterns = chunks.map((chunk) => bind(matchPhrases(chunk)));
  const pieces = phrases.map(matchPlainPiece);
  if (pieces.length > MOST_PIECES || pieces.includes(undefined)) return (text) => matchAny(text, patterns);
  const boundPieces = pieces.map(bind);
  // A text with more bytes than characters is not ASCII, and may spell a piece with accents.
  return (text) =>
    `CASE WHEN ${matchAny(text, boundPieces, "c")} OR strlen(${text}) > length(${text}) THEN ${matchAny(text, patterns)} ELSE false END`;
}

const combine =
  (tests: TextTest[], operator: "AND" | "OR"): TextTest =>
  (text) =>
    `(${tests.map((test) => test(text)).join(` ${operator} `)})`;

/** The words of a term, each anywhere in the text. */
const testEachWord = (term: Term, bind: Bind): TextTest =>
  combine(
    splitTerm(term.text).map((word) => testPhrases([[word]], bind)),
    "AND",
  );

/** The papers with any of these words or phrases in one of the fields. */
export function matchTerms(terms: readonly Term[], fields: readonly TextField[], bind: Bind): string {
  // Sources write `Orlu, Petra` or `Petra Orlu`, so the words of a name may come in any order.
  const test =
    fields[0] === "author"
      ? combine(
          terms.map((term) => testEachWord(term, bind)),
          "OR",
        )
      : testPhrases(
          terms.map(({ text }) => splitTerm(text)),
          bind,
        );
  return `paper IN (${fields.map((field) => `SELECT paper FROM (${TEXTS[field](test)})`).join(" UNION ALL ")})`;
}

/** Whether a text has the words of an expression at all, however far apart. */
function testPresence(expression: Expression, bind: Bind): TextTest {
  if (!("parts" in expression)) return testEachWord(expression as Term, bind);
  return combine(
    expression.parts.map((part) => testPresence(part, bind)),
    expression.kind === "or" ? "OR" : "AND",
  );
}

/** For proximity: SQL finds the texts that have the words, and only those are read to measure the distance. */
export async function matchByDistance(sql: Sql, { fields, words }: WordCondition): Promise<string> {
  const parameters: Parameter[] = [];
  const test = testPresence(words, (value) => `$${parameters.push(value)}`);
  const query = fields.map((field) => `(${TEXTS[field](test)})`).join(" UNION ALL ");
  const matches = createTextMatcher(words);
  const texts = await sql.rows<{ paper: number; text: string }>(query, ...parameters);
  return among(
    "paper",
    texts.flatMap(({ paper, text }) => (matches(text) ? paper : [])),
  );
}
