import { distinct } from "../common/collections.js";
import { type Doi, parseDoi, parsePmid } from "../records/identifiers.js";
import type { ReferenceFields } from "./reference.js";

const DOI = /\b10\.\d{4,9}(?:\.\d+)*(?:\/|%2F)[^\s|"]+/gi;
const ARXIV = /arxiv(?:\.org\/(?:abs|pdf)\/|[: ]{0,2})(\d{4})\.?(\d{4,5})\b/i;
const PMID = /(?:\b(?:PMID|PID):? ?|pubmed\.ncbi\.nlm\.nih\.gov\/|nih\.gov\/pubmed\/)(\d{1,9})\b/;
const LENS = /^(?:\d{3}-){4}\d\d[\dX]$/;

const LONGEST_DOI = 300;
const OPENING_BRACKETS = new Map(Object.entries({ ")": "(", "]": "[", "}": "{", ">": "<" }));

/** Removes the punctuation that follows a DOI in a sentence. A closing bracket stays if the DOI itself opened it. */
function trimPunctuation(found: string): string {
  let doi = found.slice(0, LONGEST_DOI);
  const count = (bracket: string): number => doi.split(bracket).length;
  for (let last = doi[doi.length - 1]; ; last = doi[doi.length - 1]) {
    const opener = OPENING_BRACKETS.get(last);
    if (opener ? count(opener) >= count(last) : !".,;:".includes(last)) return doi;
    doi = doi.slice(0, -1);
  }
}

function findDois(text: string): Doi[] {
  const dois = (text.match(DOI) ?? [])
    .map((found) => parseDoi(trimPunctuation(found)))
    .filter((doi) => doi !== undefined);
  if (dois.length > 0) return dois.length === 1 ? dois : distinct(dois);
  const preprint = ARXIV.exec(text);
  return preprint ? [`10.48550/arxiv.${preprint[1]}.${preprint[2]}` as Doi] : [];
}

/** Finds the DOIs, PMID or Lens id in a reference. An arXiv number counts as the DOI that arXiv registers for it. */
export function parseIdentifiers(text: string): ReferenceFields {
  if (LENS.test(text)) return { lens: text };
  const [doi, ...otherDois] = findDois(text);
  const pmid = PMID.exec(text)?.[1];
  return { doi, otherDois: otherDois.length > 0 ? otherDois : undefined, pmid: pmid ? parsePmid(pmid) : undefined };
}
