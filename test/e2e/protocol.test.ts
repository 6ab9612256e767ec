import { expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";

const FULL = `question: Does rewetting restore moss cover on drained fens?
criteria:
  include:
    - Population: drained fens
    - Reports moss cover
  exclude: [Greenhouse experiment]
screeners: {screening: 2, fulltext: 3}
reasons: [Wrong habitat, No control site]
highlight: {include: [moss, rewett*], exclude: [greenhouse]}
fields:
  design: [before-after, trial]
  sites: number
  country: text
`;

const review = await quickReview();
const store = (yaml) => review.call("curate protocol", { file: review.put("protocol.yaml", yaml) });

test("a protocol is stored, returned whole, and gets a new version only when it changes", async () => {
  expect(await review.ok("read", "protocol")).toMatchObject({ protocol: null, version: null });
  expect((await store(FULL)).data.version).toBe(1);
  expect((await review.ok("read", "protocol")).protocol).toEqual({
    question: "Does rewetting restore moss cover on drained fens?",
    criteria: { include: ["Population: drained fens", "Reports moss cover"], exclude: ["Greenhouse experiment"] },
    screeners: { screening: 2, retrieval: 1, fulltext: 3 },
    reasons: ["Wrong habitat", "No control site"],
    highlight: { include: ["moss", "rewett*"], exclude: ["greenhouse"] },
    fields: { design: ["before-after", "trial"], sites: "number", country: "text" },
  });
  expect((await review.text("read", "protocol")).stdout).toContain("2 at screening, 3 at fulltext");
  expect((await store(FULL)).data).toMatchObject({ version: 1, changed: [] });
  expect((await store(FULL.replace("fulltext: 3", "fulltext: 2"))).data).toMatchObject({
    version: 2,
    changed: ["screeners"],
  });
  expect((await review.data("read log")).runs.at(-1).command).toBe("curate protocol");
});

test.each([
  ["screener: {screening: 2}", "there is no key screener. Did you mean screeners?"],
  ["screeners: {full_text: 2}", "at screeners: there is no key full_text. Did you mean fulltext?"],
  ["screeners: {screening: two}", "at screeners.screening: it takes a whole number"],
  ["screeners: {screening: 0}", "at screeners.screening"],
  ["screeners: 2", "at screeners: it takes keys with values"],
  ["criteria: {include: [a, [b]]}", "at criteria.include, item 2"],
  ["reasons: Wrong habitat", "at reasons: it takes a list"],
  ["reasons: [Wrong habitat, wrong Habitat]", "listed twice"],
  ["question: [a]", "at question"],
  ["fields: {sites: integer}", "at fields.sites: it takes text, number or a list"],
  ["fields: {Year: number}", "at fields.Year: that is the name of the built-in field or column year"],
  ["fields: {decision: text}", "at fields.decision"],
  ["fields: {n_sites: number, N sites: text}", "the field n_sites"],
  ["fields: [design]", "at fields: it takes keys"],
  ["question: [", "not valid YAML"],
  ["", "is empty"],
])("%j is refused, and changes nothing", async (yaml, message) => {
  const before = await review.data("read protocol");
  const { error, exit_code } = await store(yaml);
  expect([exit_code, error.message]).toEqual([2, expect.stringContaining(message)]);
  expect(await review.data("read protocol")).toEqual(before);
});
