// Upgrading a workspace that release 1.0 wrote. formats.test.ts checks what it answers afterwards.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/folders.js";
import { killWhenFileAppears } from "../support/kill.js";
import { Review } from "../support/review.js";
import { hashFiles } from "../support/tamper.js";

const { status } = JSON.parse(readFileSync(join(import.meta.dirname, "format-1.json"), "utf8"));

function unpack() {
  const review = new Review(scratch());
  execFileSync("tar", ["-xzf", join(import.meta.dirname, "format-1.tar.gz"), "-C", review.root]);
  return review;
}

const listLibraries = (review) =>
  readdirSync(review.root)
    .filter((name) => name.includes("library"))
    .sort();

test("of several commands at once, one upgrades, keeps the old file and says where", async () => {
  const review = unpack();
  const before = hashFiles(review.root)["library.duckdb"];
  const envelopes = await Promise.all([
    review.b2g("status"),
    review.b2g("validate", "--deep"),
    review.b2g("read", "log"),
  ]);
  expect(envelopes.map(({ error }) => error)).toEqual([null, null, null]);
  expect(envelopes.flatMap(({ warnings }) => warnings).filter((text) => text.startsWith("Upgraded"))).toEqual([
    expect.stringContaining(review.path("library.format-1.duckdb")),
  ]);
  expect(listLibraries(review)).toEqual(["library.duckdb", "library.format-1.duckdb"]);
  expect(hashFiles(review.root)["library.format-1.duckdb"]).toBe(before);
});

test("a preview, and any read of a read-only library, change no file", async () => {
  const review = unpack();
  const before = hashFiles(review.root);
  expect(await review.ok("curate", "filter", "--year-gte", "2015", "--preview")).toMatchObject({ total_papers: 20 });
  chmodSync(review.path("library.duckdb"), 0o444);
  expect(await review.ok("status")).toMatchObject(status);
  expect((await review.ok("snapshot", "diff", "early")).added).toHaveLength(7 + 1);
  expect((await review.fails(5, "curate", "filter", "--year-gte", "2015")).message).toMatch(/permissions/);
  expect(hashFiles(review.root)).toEqual(before);
});

test.each([
  ["the old file is being copied", /b2g-tmp$/],
  ["the transaction runs", /format-1\.duckdb$/],
  ["it commits", /^library\.duckdb\.wal$/],
])("a kill while %s loses nothing", async (_, file) => {
  const review = unpack();
  await killWhenFileAppears(review, review.root, file, "status");
  expect(await review.ok("status")).toMatchObject(status);
  expect(await review.ok("validate", "--deep")).toMatchObject({ valid: true });
});

test("importing a file again fills in what format 1 left out, and counts nothing twice", async () => {
  const review = unpack();
  const { flow, searches } = await review.ok("read", "prisma");
  const fuller = review.read("moths.ris").replace("DB  - ", "AB  - Moths gather at the lanterns.\nDB  - ");
  expect(await review.seed(fuller, "renamed.ris")).toMatchObject({ papers_added: 0, total_papers: 20 });
  expect(await review.ok("read", "prisma")).toMatchObject({ flow, searches });
  const { papers } = await review.ok("read", "list", "--query", "outer skerries", "--fields", "abstract,records");
  expect(papers).toEqual([{ abstract: "Moths gather at the lanterns.", records: [{ source: "moths.ris", index: 1 }] }]);

  const other = review.read("moths.ris").replace("Dask, Mira", "Velmar, Tom");
  await review.seed(other, "other.ris");
  expect((await review.ok("read", "prisma")).searches).toHaveLength(searches.length + 1);
  await review.ok("validate", "--deep");
});

test("another file of the same size is not taken for one that format 1 imported", async () => {
  const review = unpack();
  const longer = review
    .read("moths.ris")
    .replace("skerries", "skerries and what they cost: a survey of forty lighthouse keepers");
  expect(await review.seed(longer, "survey.ris")).toMatchObject({ papers_added: 1 });
});
