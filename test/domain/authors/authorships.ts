import { findCommonNames } from "../../../src/domain/authors/common-names.js";
import { identifyAuthors } from "../../../src/domain/authors/identify.js";
import { nameKey, shortName } from "../../../src/domain/authors/names.js";
import { groupIntoRows } from "../../../src/domain/common/sparse-rows.js";

/**
 * The id of every author of `papers`, each of which is a list of authors, in one flat list. `institutions` has a list of
 * names for each paper.
 */
export function identify(papers, institutions = []) {
  const places = new Map(institutions.flat().map((name, at) => [name, at]));
  const authors = papers.flat();
  const describe = ({ name, id, orcid, group }) => JSON.stringify({ name, id, orcid, group });
  const distinct = [...new Set(authors.map(describe))].sort();
  const numbers = new Map(distinct.map((text, at) => [text, at]));
  return identifyAuthors({
    commonNames: findCommonNames([...new Set(authors.filter(({ group }) => !group).map(nameKey))]),
    institutions: groupIntoRows(
      Int32Array.from(institutions.flatMap((list, paper) => list.map(() => paper))),
      Int32Array.from(institutions.flat(), (name) => places.get(name)),
      papers.length,
    ),
    paper: Int32Array.from(papers.flatMap((list, paper) => list.map(() => paper))),
    signature: Int32Array.from(authors, (author) => numbers.get(describe(author))),
    signatures: distinct
      .map((text) => JSON.parse(text))
      .map((author) => ({ ...author, key: nameKey(author), short: shortName(author) })),
  });
}
