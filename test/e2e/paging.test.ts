// What lets an agent ask for no more than fits: --max-bytes, --offset, snippets, citation keys and the brief schema.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { publishedSchema } from "../support/contract.js";
import { quickReview } from "../support/in-process.js";
import { range, work } from "../support/works.js";

const FILLER = "Plots were mown and grazed in turn for several years before the survey began in spring.";
let review = null;

beforeAll(async () => {
  const papers = range(1, 12).map((number) =>
    work(number, {
      title: `Tourbière ${number} 泥炭`,
      year: 2000 + number,
      authors: [number],
      cites: [900 + (number % 3), 910],
      abstract: `${FILLER} ${FILLER} ${number % 2 ? "Sphagnum cover doubled." : "Cartilage."} ${FILLER} ${FILLER}`,
    }),
  );
  review = await quickReview(papers);
});

const bytesOf = (envelope) => Buffer.byteLength(`${JSON.stringify(envelope)}\n`);

test.each([
  ["read list", { fields: ["title", "abstract"] }, "papers", 1800],
  ["read stats", { group_by: "year" }, "groups", 620],
  ["read order", {}, "reading", 1400],
])("the pages of %s each fit, and together are the whole list", async (command, input, list, max_bytes) => {
  const pages = [];
  for (let offset = 0; offset !== null; offset = pages.at(-1).data.next_offset)
    pages.push(await review.call(command, { ...input, max_bytes, offset }));
  expect(pages.length).toBeGreaterThan(1);
  expect(Math.max(...pages.map(bytesOf))).toBeLessThanOrEqual(max_bytes);
  expect(pages.slice(0, -1).every(({ data }) => data.truncated)).toBe(true);
  expect(pages.flatMap(({ data }) => data[list])).toEqual((await review.data(command, input))[list]);
});

test("--offset with --limit gives the next items", async () => {
  const { groups, next_offset } = await review.data("read stats", { group_by: "year", limit: 2, offset: 3 });
  expect([groups.map(({ key }) => key), next_offset]).toEqual([[2004, 2005], 5]);
});

test("where no item fits, the error names a size that does", async () => {
  const { exit_code, data } = await review.call("read list", { max_bytes: 100 });
  expect(exit_code).toBe(1);
  const { stdout } = await review.text("read", "list", "--max-bytes", data.bytes_needed, "--json");
  expect([Buffer.byteLength(stdout), JSON.parse(stdout).data.papers.length]).toEqual([data.bytes_needed, 1]);
});

test("every read with a list takes --max-bytes and --offset", async () => {
  const reads = (await publishedSchema()).commands.filter(({ name }) => name.startsWith("read "));
  const without = reads.filter(({ flags }) => !flags.some(({ name }) => name === "--max-bytes"));
  expect(without.map(({ name }) => name).filter((name) => !/show|protocol|progress/.test(name))).toEqual([]);
});

test("a snippet is the words around the match", async () => {
  const snippet = async (input) =>
    (await review.data("read list", { ...input, fields: ["snippet"], limit: 1 })).papers[0].snippet;
  expect(await snippet({ where: "sphag* NOT cartilage" })).toMatch(
    /^…\w.{50,80} Sphagnum cover doubled\. .{40,70}\w…$/,
  );
  expect(await snippet({ text: "artilag" })).toContain("spring. Cartilage. Plots");
  expect(await snippet({ where: "title:tourbiere year:2003" })).toBe("Tourbière 3 泥炭");
  expect(await snippet({})).toMatch(/^Plots were mown.*…$/);
});

test("cite_key is the key in the BibTeX export", async () => {
  const [path] = (await review.data("export", { format: "bibtex" })).files_written;
  const exported = [...readFileSync(path, "utf8").matchAll(/^@\w+\{([^,]+),/gm)].map(([, key]) => key);
  const { papers } = await review.data("read list", { fields: ["cite_key"] });
  expect(papers.map(({ cite_key }) => cite_key).sort()).toEqual(exported.sort());
  const [{ top }] = (await review.data("read clusters", { top: 2 })).clusters;
  expect(top.map(({ cite_key }) => exported.includes(cite_key))).toEqual([true, true]);
  expect(exported).toContainEqual(expect.stringMatching(/^author32003tourbiere-[\da-f]{4}$/));
});

test("the brief schema names every command and flag in 12 KB", async () => {
  const { stdout } = await review.text("schema", "--brief", "--json");
  expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(12_000);
  const { commands } = await publishedSchema();
  expect(JSON.parse(stdout).data.commands).toEqual(
    commands.map(({ name, summary, flags }) => ({ name, summary, flags: flags.map((flag) => flag.name) })),
  );
});
