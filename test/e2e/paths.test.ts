// Folder names with characters that mean something to DuckDB, in a path or in a glob pattern.
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../dist/library.cjs";
import { toStoreError } from "../../src/store/database/errors.js";
import { CLEAN_ENV } from "../support/binary.js";
import { put, scratch } from "../support/folders.js";
import { jsonLines, work } from "../support/works.js";

const ODD = ["peat *[2026] {a,b} x=1 #%20 'q'", "Corruption\\ checksum: ~"];

test.each(ODD)("a review works in the folder %s", async (name) => {
  const cwd = scratch();
  const call = async (command, input) => {
    const { error, data } = await run(command, input, {
      cwd,
      env: CLEAN_ENV,
      workspace: command === "init" ? undefined : name,
    });
    expect(error, command).toBeNull();
    return data;
  };
  await call("init", { target: name });
  await call("seed", { from_file: [put(cwd, "works.jsonl", jsonLines([work(1)]))] });
  await call("snapshot create", { name: "early" });
  await call("curate accept", { ids: ["W1"] });
  expect(await call("snapshot restore", { snapshot: "early" })).toMatchObject({ decisions_changed: 1 });
});

test("a question mark in the path is refused before anything is made, with what to rename", async () => {
  const cwd = scratch();
  const options = { cwd, env: CLEAN_ENV };
  const { error } = await run("init", { target: "Does peat store carbon?/review" }, options);
  expect(error).toMatchObject({ code: "USAGE_ERROR", message: expect.stringContaining('to "Does peat store carbon"') });
  expect(readdirSync(cwd)).toEqual([]);

  await run("init", { target: "peat" }, options);
  renameSync(join(cwd, "peat"), join(cwd, "peat?"));
  expect((await run("status", {}, { ...options, workspace: "peat?" })).ok).toBe(true);
  const filter = await run("curate filter", { retracted: true }, { ...options, workspace: "peat?" });
  expect(filter.error.message).toContain('Rename "peat?"');
});

test("a system's error in another language is not taken for damage", () => {
  const path = "/Corruption in fisheries/library.duckdb";
  const error = toStoreError(new Error(`IO Error: Cannot open file "${path}": Zugriff verweigert`), path);
  expect([error.code, error.subcode]).toEqual(["STORE_ERROR", undefined]);
});
