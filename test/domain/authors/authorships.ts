import { identifyAuthors } from "../../../src/domain/authors/identify.js";
import { nameKey, shortName } from "../../../src/domain/authors/names.js";

/** The id of every author of `papers`, each of which is a list of authors, in one flat list. */
export function identify(papers) {
  const authors = papers.flat();
  const describe = ({ name, id, orcid, group }) => JSON.stringify({ name, id, orcid, group });
  const distinct = [...new Set(authors.map(describe))].sort();
  const numbers = new Map(distinct.map((text, at) => [text, at]));
  return identifyAuthors({
    paper: Int32Array.from(papers.flatMap((list, paper) => list.map(() => paper))),
    signature: Int32Array.from(authors, (author) => numbers.get(describe(author))),
    signatures: distinct
      .map((text) => JSON.parse(text))
      .map((author) => ({ ...author, key: nameKey(author), short: shortName(author) })),
  });
}
