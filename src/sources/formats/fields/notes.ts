/**
 * Finds a record's own identifiers in its note: Zotero's lines `PMID: 123` and `DOI: 10.5555/a`, and CINAHL's `PMID:
 * NLM123`. Identifiers elsewhere in a note are ignored, because they may belong to a cited work.
 */
export function findLinksInNote(note = ""): string[] {
  const pmids = [...note.matchAll(/(?:^PMID: ?|\bPMID: NLM)(\d+)/gm)].map(([, pmid]) => `PMID: ${pmid}`);
  const dois = [...note.matchAll(/^DOI: ?(10\.\S+)$/gm)].map(([, doi]) => `https://doi.org/${doi}`);
  return [...pmids, ...dois];
}

/** Finds the citation count in a note such as `Cited By: 12` or `Times Cited in Web of Science Core Collection: 12`. */
export const findCitedByInNote = (note: string): string | undefined =>
  /\b(?:cited by|times cited[a-z ]{0,40})(?: \(since \d{4}\))? ?:? {0,3}(\d{1,3}(?:,\d{3})+|\d+)/i.exec(note)?.[1];

export const hasRetractionNote = (note: string | undefined): boolean => /^retracted\.?$/im.test(note ?? "");
