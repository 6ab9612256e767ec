/** Zotero's lines `PMID: 123` and `DOI: 10.5555/a`, and CINAHL's `PMID: NLM123`. Any other may be a cited work's. */
export function linksInNote(note = ""): string[] {
  const pmids = [...note.matchAll(/(?:^PMID: ?|\bPMID: NLM)(\d+)/gm)].map(([, pmid]) => `PMID: ${pmid}`);
  const dois = [...note.matchAll(/^DOI: ?(10\.\S+)$/gm)].map(([, doi]) => `https://doi.org/${doi}`);
  return [...pmids, ...dois];
}

/** The count in a note such as `Cited By: 12` or `Times Cited in Web of Science Core Collection: 12`. */
export const citedByInNote = (note: string): string | undefined =>
  /\b(?:cited by|times cited[a-z ]{0,40})(?: \(since \d{4}\))? ?:? {0,3}(\d{1,3}(?:,\d{3})+|\d+)/i.exec(note)?.[1];

export const retractedInNote = (note: string | undefined): boolean => /^retracted\.?$/im.test(note ?? "");
