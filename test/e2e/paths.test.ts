// Folder names with characters that mean something to DuckDB, in a path or in a glob pattern.
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { run } from "../../dist/library.cjs";
import { isLockHeld, toStoreError } from "../../src/store/database/errors.js";
import { CLEAN_ENV } from "../support/binary.js";
import { put, scratch } from "../support/folders.js";
import { quickReview } from "../support/in-process.js";
import { hashFiles } from "../support/tamper.js";
import { jsonLines, work } from "../support/works.js";

/** Another review, with a snapshot of the same name. It is put where a pattern would find it. */
const decoy = await quickReview([work(2), work(3)]);
await decoy.data("snapshot create", { name: "early" });

async function call(cwd, workspace, command, input) {
  const { error, data } = await run(command, input, { cwd, env: CLEAN_ENV, workspace });
  expect(error, command).toBeNull();
  return data;
}

/** Takes a snapshot in `folder`, changes the library, and reads the snapshot in each way that commands do. */
async function expectSnapshotToWork(inReview, folder) {
  await inReview("snapshot create", { name: "early", out_dir: folder });
  const snapshot = `${folder}/early`;
  await inReview("curate accept", { ids: ["W1"] });
  await inReview("snapshot diff", { a: snapshot });
  await inReview("read prisma", { since: snapshot });
  expect(await inReview("snapshot restore", { snapshot })).toMatchObject({ decisions_changed: 1, total_papers: 1 });
}

describe.skipIf(process.platform === "win32")("with a neighbour that the name would match as a pattern", () => {
  test.each([
    ["peat *[2026] {a,b} title=1 #%20 'q' \"r\";$1", "peat 2 {a,b} title=1 #%20 'q' \"r\";$1"],
    ["Corruption\\ checksum: ~", "Corruption/ checksum: ~"],
    ["md:a\\[b]*", "md:a]b"],
    [":memory:/s3:/~/**/x.gz/[", ":memory:/s3:/~/a/x.gz/["],
  ])("a review works in the folder %s", async (name, neighbour) => {
    const cwd = scratch();
    cpSync(decoy.root, join(cwd, neighbour), { recursive: true });
    const before = hashFiles(join(cwd, neighbour));
    const inReview = (command, input) => call(cwd, name, command, input);
    await call(cwd, undefined, "init", { target: name });
    put(cwd, `${name}/works.jsonl`, jsonLines([work(1)]));
    await inReview("seed", { from_file: [`${name}/works.jsonl`] });
    await expectSnapshotToWork(inReview, `${name}/snapshots`);
    await inReview("build");
    await inReview("curate dump", { out: `${name}/sheet.csv` });
    const { files_written } = await inReview("export", { format: "jsonl", out_dir: `${name}/out` });
    expect(readFileSync(files_written[0], "utf8")).toContain("Fen study 1");
    expect(hashFiles(join(cwd, neighbour))).toEqual(before);
  });

  test("a snapshot, a sheet and an export work in a folder with a question mark", async () => {
    const review = await quickReview([work(1)]);
    cpSync(decoy.path("snapshots"), review.path("peat!x=1"), { recursive: true });
    await expectSnapshotToWork((command, input) => review.data(command, input), "peat?x=1");
    await review.data("curate dump", { out: "peat?x=1/sheet?.csv" });
    await review.data("export", { format: "jsonl", out_dir: "peat?x=1" });
    expect(review.read("peat?x=1", "sheet?.csv")).toContain("Fen study 1");
  });
});

test("a question mark in the path is refused before anything is made, with what to rename", async () => {
  const cwd = scratch();
  const options = { cwd, env: CLEAN_ENV };
  const { error } = await run("init", { target: "Does peat store carbon?/review" }, options);
  expect(error).toMatchObject({ code: "USAGE_ERROR", message: expect.stringContaining('to "Does peat store carbon"') });
  expect((await run("init", { target: "?" }, options)).error.code).toBe("USAGE_ERROR");
  expect(readdirSync(cwd)).toEqual([]);

  mkdirSync(join(cwd, "why?"));
  symlinkSync("why?", join(cwd, "link"));
  expect((await run("init", { target: "link/review" }, options)).error.message).toContain('Rename "why?"');
  expect(readdirSync(join(cwd, "why?"))).toEqual([]);

  await run("init", { target: "peat" }, options);
  renameSync(join(cwd, "peat"), join(cwd, "peat?"));
  expect((await run("status", {}, { ...options, workspace: "peat?" })).ok).toBe(true);
  const filter = await run("curate filter", { retracted: true }, { ...options, workspace: "peat?" });
  expect(filter.error.message).toContain('Rename "peat?"');
});

test.each([
  'IO Error: Cannot open file "PATH": Zugriff verweigert',
  'IO Error: Cannot open file "PATH": Nom de fichier ou extension trop long.',
  'FATAL Error: Failed to create checkpoint because of error: Could not write file "PATH" (error in WriteFile): Espacio en disco insuficiente.',
])("a system's error in another language is not taken for damage: %s", (message) => {
  const path = "/Corruption in fisheries/library.duckdb";
  const error = toStoreError(new Error(message.replace("PATH", path)), path);
  expect([error.code, error.subcode]).toEqual(["STORE_ERROR", undefined]);
});

test("on Windows, a file that cannot be opened is waited for, whatever the language", () => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const path = "/reviews/library.duckdb";
  const inUse = `IO Error: Cannot open file "${path}": Der Prozess kann nicht auf die Datei zugreifen`;
  expect(isLockHeld(new Error(inUse), path)).toBe(true);
});
