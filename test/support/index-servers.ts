// Small loopback servers that imitate PubMed, Crossref and Semantic Scholar. Each serves invented papers made by `paper`.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const WORDS = "moss sedge reed alder carbon methane nitrogen drainage grazing flooding seedbank beetles".split(" ");

/** Paper `n` has the PMID `n` and the DOI `10.5555/w<n>`, and entered PubMed on 1 June of its year. */
export const paper = (n, fields = {}) => ({
  n,
  doi: `10.5555/w${n}`,
  title: `Fen ${WORDS[n % 12]} and ${WORDS[(n * 5 + 1) % 12]} on restored site ${n}`,
  family: "Orlu",
  year: 2000 + (n % 20),
  cites: [],
  ...fields,
});

/** `options.fault(requestNumber)` may return `{status, body}` in place of the answer. */
export async function serve(variable, options, answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const seen = { url: new URL(request.url, "http://127.0.0.1"), body: await text(request), headers: request.headers };
    const { status = 200, body, headers } = options.fault?.(requests.length + 1) ?? answer(seen);
    requests.push(seen);
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { env: { [variable]: `http://127.0.0.1:${server.address().port}` }, requests, options };
}

const tag = (name, ...content) => `<${name}>${content.flat().join("")}</${name.split(" ")[0]}>`;
const citersOf = (papers, { n }) => papers.filter(({ cites }) => cites.includes(n));

function toPubmedArticle({ n, doi, title, family, year, cites }) {
  const references = cites.map((cited) =>
    tag("Reference", tag("Citation", "A paper."), tag("ArticleIdList", tag('ArticleId IdType="pubmed"', cited))),
  );
  const article = tag(
    "Article",
    tag("Journal", tag("JournalIssue", tag("PubDate", tag("Year", year))), tag("Title", "Mires")),
    tag("ArticleTitle", `${title}.`),
    tag("AuthorList", tag("Author", tag("LastName", family), tag("ForeName", "Petra"))),
  );
  const mesh = tag("MeshHeadingList", tag("MeshHeading", tag("DescriptorName", "Wetlands")));
  const ids = tag("ArticleIdList", doi ? tag('ArticleId IdType="doi"', doi) : "");
  return tag(
    "PubmedArticle",
    tag("MedlineCitation", tag("PMID", n), article, mesh),
    tag("PubmedData", ids, tag("ReferenceList", references)),
  );
}

/** A search by words matches every paper, and drops `xyzzy`. Options: `papers`, `cap`, and `lost`, a PMID that it never lists. */
export const startPubmed = (options) =>
  serve("PUBMED_BASE_URL", options, ({ url, body }) => {
    const { papers, cap = 9999, lost } = options;
    const query = new URLSearchParams(body);
    const headers = { "x-ratelimit-limit": 1000 };
    const ids = query
      .getAll("id")
      .flatMap((list) => list.split(","))
      .map(Number);
    if (url.pathname.endsWith("efetch.fcgi"))
      return { headers, body: tag("PubmedArticleSet", papers.filter(({ n }) => ids.includes(n)).map(toPubmedArticle)) };
    if (url.pathname.endsWith("elink.fcgi")) {
      const name = query.get("linkname");
      const sets = papers
        .filter(({ n }) => ids.includes(n))
        .map((one) => {
          const linked = name.endsWith("refs") ? one.cites : citersOf(papers, one).map(({ n }) => n);
          return tag(
            "LinkSet",
            tag("IdList", tag("Id", one.n)),
            tag(
              "LinkSetDb",
              tag("LinkName", name),
              linked.map((n) => tag("Link", tag("Id", n))),
            ),
          );
        });
      return { headers, body: tag("eLinkResult", sets) };
    }
    const term = query.get("term");
    const [, from = "0", to = "9"] = term.match(/([\d/]{10}):([\d/]{10})\[(?:edat|dp)\]/) ?? [];
    const named = term.match(/[^\s(]+\[(?:doi|pmid)\]/g);
    const hits = papers
      .filter(({ n, doi }) => !named || named.includes(`"${doi}"[doi]`) || named.includes(`${n}[pmid]`))
      .filter(({ year }) => `${year}/06/01` >= from && `${year}/06/01` <= to);
    const listed = hits.filter(({ n }) => n !== lost).slice(0, Math.min(cap, query.get("retmax")));
    const errors = term.includes("xyzzy") ? tag("ErrorList", tag("PhraseNotFound", "xyzzy")) : "";
    const translation = tag("QueryTranslation", `read as ${term.replace(" AND xyzzy", "")}`);
    return {
      headers,
      body: tag(
        "eSearchResult",
        tag("Count", hits.length),
        tag(
          "IdList",
          listed.map(({ n }) => tag("Id", n)),
        ),
        translation,
        errors,
      ),
    };
  });

const toCrossrefWork = ({ doi, title, family, year, cites, crossref }) => ({
  DOI: doi,
  type: "journal-article",
  title: [title],
  author: [{ given: "Petra", family }],
  issued: { "date-parts": [[year]] },
  reference: cites.map((n) => ({ key: `ref${n}`, DOI: `10.5555/W${n}` })),
  ...crossref,
});

/** A title search gives the first papers that share its first three words, or else the first paper. */
export const startCrossref = (options) =>
  serve("CROSSREF_BASE_URL", options, ({ url }) => {
    const papers = options.papers.filter(({ doi }) => doi);
    const headers = { "x-rate-limit-limit": 1000, "x-rate-limit-interval": "1s" };
    if (url.pathname !== "/works") {
      const one = papers.find(({ doi }) => `/works/${doi}` === decodeURIComponent(url.pathname));
      return one
        ? { headers, body: { message: toCrossrefWork(one) } }
        : { headers, status: 404, body: "Resource not found." };
    }
    const start = url.searchParams.get("query.bibliographic")?.split(" ", 3).join(" ");
    const dois = url.searchParams.get("filter")?.split(",");
    const hits = papers.filter(({ doi, title }) => (dois ? dois.includes(`doi:${doi}`) : title.startsWith(start)));
    const items = (hits.length > 0 || dois ? hits : [papers[0]]).map(toCrossrefWork);
    return { headers, body: { message: { "total-results": items.length, items } } };
  });

/** It has the batch route only. A paper with `withheld` has no reference list. */
export const startScholar = (options) =>
  serve("S2_BASE_URL", options, ({ url, body }) => {
    const { papers } = options;
    const fields = url.searchParams.get("fields");
    const describe = (one) => ({
      paperId: `s${one.n}`,
      externalIds: { DOI: one.doi?.toUpperCase() },
      title: one.title,
      year: one.year,
      authors: [{ name: `P. ${one.family}` }],
      referenceCount: one.cites.length,
      citationCount: citersOf(papers, one).length,
    });
    const withLinks = (one) => ({
      ...describe(one),
      ...(fields.includes("references.") && {
        references: one.withheld ? null : papers.filter(({ n }) => one.cites.includes(n)).map(describe),
      }),
      ...(fields.includes("citations.") && { citations: citersOf(papers, one).map(describe) }),
    });
    const found = JSON.parse(body).ids.map((id) => papers.find(({ n, doi }) => id === `s${n}` || id === `DOI:${doi}`));
    if (!found.some(Boolean)) return { status: 400, body: { error: "No valid paper ids given" } };
    return { body: found.map((one) => (one ? withLinks(one) : null)) };
  });
