// Reads every recorded reply of PubMed, Crossref and Semantic Scholar, and compares with a plain parse of the same file.
import { readdirSync, readFileSync } from "node:fs";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { CROSSREF } from "../../src/sources/crossref/api.js";
import { readSettings } from "../../src/sources/http/settings.js";
import { PUBMED } from "../../src/sources/pubmed/api.js";
import { SEMANTIC_SCHOLAR } from "../../src/sources/semantic-scholar/api.js";
import { shared } from "../support/shared.js";

const listReplies = (index) =>
  readdirSync(shared("indexes/replies", index)).map((name) => [
    name,
    readFileSync(shared("indexes/replies", index, name), "utf8"),
  ]);
const read = (api, request, name, body) =>
  api.read(request, { status: Number.parseInt(name, 10) || 200, header: () => undefined, body }, readSettings(api, {}));
const letters = (text) =>
  text
    ?.replace(/<[^>]*>|&\w+;/g, "")
    .toLowerCase()
    .replace(/[^a-z]/g, "");

/** Every element as `{path, attributes, text}`, by saxes. */
function listElements(xml) {
  const [all, open] = [[], []];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    open.push({ path: `${open.at(-1)?.path ?? ""}/${name}`, attributes, text: "" });
    all.push(open.at(-1));
  });
  parser.on("text", (text) => {
    for (const element of open) element.text += text;
  });
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  return all;
}

test.each(listReplies("pubmed"))("PubMed's %s", (name, xml) => {
  const elements = listElements(xml);
  const texts = (pattern) => elements.filter(({ path }) => pattern.test(path)).map(({ text }) => text.trim());
  const kind = name.split("-")[0].replace("epost", "esearch");
  const { reply, failure } = read(PUBMED, { kind }, name, xml);
  if (name.includes("error")) return expect(failure.message).toContain(texts(/ERROR$/)[0].replace(/\.$/, ""));
  if (kind === "esearch") {
    return expect(reply).toMatchObject({
      count: Number(texts(/Result\/Count$/)[0]),
      pmids: texts(/IdList\/Id$/),
      translation: texts(/QueryTranslation$/)[0],
      notFound: texts(/\/PhraseNotFound$/),
    });
  }
  if (kind === "elink") {
    const links = reply[texts(/IdList\/Id$/)[0]];
    expect(Object.keys(links)).toEqual(texts(/LinkName$/));
    return expect(Object.values(links).flat()).toEqual(texts(/Link\/Id$/));
  }
  expect(reply.map(({ pmid }) => pmid)).toEqual(texts(/(MedlineCitation|BookDocument)\/PMID$/));
  const dois = elements.filter(
    ({ path, attributes }) => /Data\/ArticleIdList\/ArticleId$/.test(path) && attributes.IdType === "doi",
  );
  expect(reply.map(({ doi }) => doi)).toEqual(expect.arrayContaining(dois.map(({ text }) => text.toLowerCase())));
  expect(reply.flatMap(({ references }) => references)).toHaveLength(texts(/\/Reference$/).length);
  expect(reply.flatMap(({ indexTerms }) => indexTerms)).toEqual(expect.arrayContaining(texts(/DescriptorName$/)));
});

test.each(listReplies("crossref"))("Crossref's %s", (name, body) => {
  const kind = /work|unknown-doi/.test(name) ? "single" : "list";
  const { reply, failure } = read(CROSSREF, { kind }, name, body);
  if (name === "404-unknown-doi.txt") return expect(reply.works).toEqual([]);
  if (name === "504.html") return expect(failure.error).toMatchObject({ subcode: "UPSTREAM_TIMEOUT", retryable: true });
  const { message } = JSON.parse(body);
  if (!name.startsWith("200")) {
    expect(failure.recovery.retries).toBeUndefined();
    return expect(failure.message).toContain(message[0].message.slice(0, 20));
  }
  const items = message.items ?? [message];
  expect(reply.total).toBe(message["total-results"] ?? 1);
  expect(reply.works.map(({ doi }) => doi)).toEqual(items.map(({ DOI }) => DOI));
  for (const [at, item] of items.entries()) {
    const work = reply.works[at];
    expect(work.year).toBe((item.issued ?? item.published)?.["date-parts"][0][0] ?? undefined);
    expect(letters(work.title) ?? "").toContain(letters(item.title?.[0])?.slice(0, 20) ?? "");
    expect(work.retracted).toBeUndefined();
    for (const { DOI } of item.reference ?? [])
      if (DOI) expect(work.references.join(" ").toLowerCase()).toContain(DOI.toLowerCase());
    for (const { id } of item.relation?.["is-preprint-of"] ?? []) expect(work.versions).toContain(id.toLowerCase());
  }
});

const SCHOLAR_FAILURES = {
  "400-bad-field.json": "UPSTREAM_UNAVAILABLE",
  "403-bad-key.json": "AUTH_REQUIRED",
  "429.json": "RATE_LIMITED",
};

test.each(listReplies("semantic-scholar"))("Semantic Scholar's %s", (name, text) => {
  // b2g asks for one paper as a batch of one.
  const body = name === "200-paper.json" ? `[${text}]` : text;
  const plain = JSON.parse(body);
  const kind = Array.isArray(plain) ? "batch" : name.includes("match") ? "match" : "links";
  const { reply, failure } = read(SEMANTIC_SCHOLAR, { kind, size: plain.length }, name, body);
  if (SCHOLAR_FAILURES[name]) return expect(failure.error.subcode).toBe(SCHOLAR_FAILURES[name]);
  const rows = (Array.isArray(plain) ? plain : (plain.data ?? [])).map(
    (row) => row?.citedPaper ?? row?.citingPaper ?? row,
  );
  expect(reply.papers.map((paper) => paper && [paper.id, paper.record.year, paper.record.pmid])).toEqual(
    rows.map((row) => row && [row.paperId ?? undefined, row.year ?? undefined, row.externalIds?.PubMed]),
  );
  for (const [at, row] of rows.entries())
    if (row?.externalIds?.DOI) expect(reply.papers[at].record.doi).toBe(row.externalIds.DOI.toLowerCase());
  expect(reply.next).toBe(plain.next);
  expect(reply.withheld ?? false).toBe(plain.data === null);
  expect(reply.depth).toBe(name === "400-past-window.json" ? 10_000 : undefined);
});
