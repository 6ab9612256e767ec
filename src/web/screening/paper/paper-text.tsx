import type { VNode } from "preact";
import { doiUrl, pubmedUrl } from "../../../domain/records/identifiers.js";
import type { Protocol } from "../../../domain/screening/protocol.js";
import type { PagePaper } from "../../../service/screening/page/ports.js";
import { formatAuthors, formatSource, formatTitle } from "../labels.js";
import { Highlighted } from "./highlighted.js";

const MOST_AUTHORS = 10;
/** Matches the space before a heading of a structured abstract, such as `Methods:`. */
const BEFORE_HEADING =
  /(?<=[.?!)]) (?=(?:background|objectives?|aims?|purpose|(?:materials? and )?methods?|(?:study )?design|results|findings|conclusions?|level of evidence):)/i;

/** A record's addresses come from its source, so only http(s) ones become links. */
function listLinks({ doi, pmid, url, pdf_url }: PagePaper): [label: string, href: string][] {
  const links: [string, string | null][] = [
    ["DOI", doi && doiUrl(doi)],
    ["Full text", pdf_url],
    ["Web page", url],
    ["PubMed", pmid && pubmedUrl(pmid)],
  ];
  return links.flatMap(([label, href]) => (href && /^https?:\/\//i.test(href) ? [[label, href]] : []));
}

/** A paper's title, authors, source, links and abstract. */
export function PaperText({ paper, terms }: { paper: PagePaper; terms: Protocol["highlight"] }): VNode {
  const { abstract, authors, keywords, type } = paper;
  return (
    <article class="paper" data-id={paper.id}>
      {paper.is_retracted && <p class="badge rejected">Retracted</p>}
      <h2 dir="auto" tabIndex={-1}>
        <Highlighted text={formatTitle(paper)} terms={terms} />
      </h2>
      <p class="authors" dir="auto">
        {formatAuthors(authors, MOST_AUTHORS)}
      </p>
      <p class="source">
        <bdi>{formatSource(paper)}</bdi>
        {type && <span>{type}</span>}
        {listLinks(paper).map(([label, href]) => (
          <a key={label} href={href} target="_blank" rel="noopener noreferrer">
            {label}
          </a>
        ))}
      </p>
      <div class="abstract" dir="auto">
        {abstract?.split(BEFORE_HEADING).map((paragraph) => (
          <p key={paragraph}>
            <Highlighted text={paragraph} terms={terms} />
          </p>
        )) ?? <p class="faint">This record has no abstract.</p>}
      </div>
      {keywords.length > 0 && (
        <p class="detail">
          <b>Keywords</b>{" "}
          <bdi>
            <Highlighted text={keywords.join(" · ")} terms={terms} />
          </bdi>
        </p>
      )}
      {paper.why && (
        <p class="detail">
          <b>Why this paper</b> <bdi>{paper.why}</bdi>
        </p>
      )}
    </article>
  );
}
