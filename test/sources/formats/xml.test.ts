import { expect, test } from "vitest";
import { parsePubmedXml } from "../../../src/sources/formats/pubmed-xml.js";
import { readContent } from "../files/support.js";

const record = (title) => `<record><titles><title>${title}</title></titles></record>`;
const article = (title) =>
  `<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>${title}</ArticleTitle></Article></MedlineCitation></PubmedArticle>`;

test("declared entities are never expanded, and a file that has them is refused", async () => {
  const xml = `<!DOCTYPE x [<!ENTITY a "fen"><!ENTITY b "&a;&a;">]><PubmedArticleSet>${article("Cold &b;")}</PubmedArticleSet>`;
  expect(parsePubmedXml(xml)[0].title).toBe("Cold &b;");
  await expect(readContent(xml)).rejects.toMatchObject({
    code: "DATA_ERROR",
    message: expect.stringMatching(/declares XML entities/),
  });
});

test("damage to one record leaves the others whole, and is reported by its number", async () => {
  const records = [
    record("R&D in\u000b fens"),
    record("<a>".repeat(100_000)),
    record("Bogs"),
    "<record><titles><title>Moss clo",
  ];
  const file = await readContent(`<xml><records>${records.join("")}`);
  expect(file.records.map(({ title }) => title)).toEqual(["R&D in fens", "Bogs", "Moss clo"]);
  expect(file.faults).toEqual([
    expect.stringMatching(/record 2: skipped.*damaged/),
    expect.stringMatching(/record 4: .*no closing/),
  ]);
});

test("a power and a fraction in PubMed's markup keep their value", () => {
  const math = "<mml:math><mml:mfrac><mml:mn>3</mml:mn><mml:mn>2</mml:mn></mml:mfrac></mml:math>";
  expect(parsePubmedXml(article(`10<sup>3</sup> and ${math}`))[0].title).toBe("10^3 and 3/2");
});
