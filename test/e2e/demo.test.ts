import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { CLEAN_ENV } from "../support/binary.js";
import { scratch } from "../support/folders.js";

const SCRIPT = resolve(import.meta.dirname, "../../scripts/demo.mjs");

const demoIn = (folder) => spawnSync(process.execPath, [SCRIPT, folder], { env: CLEAN_ENV, encoding: "utf8" });

test("the demo replaces its last run, finds the six themes offline and ends with how to open both pages", () => {
  const folder = scratch({ ".b2g-demo": "", "workspace.json": "{}" });
  const { status, stdout, stderr } = demoIn(folder);
  expect([status, stderr]).toEqual([0, ""]);
  for (const theme of ["dragons", "sheep", "bees", "moss", "whales", "islands"]) {
    expect(stdout).toMatch(new RegExp(`^[1-6]\\. \\w+ ${theme}\\b.* papers`, "m"));
  }
  expect(stdout.trim().split("\n").at(-4)).toMatch(/^node .*b2g\.cjs curate serve --workspace /);
  const map = fileURLToPath(stdout.trim().split("\n").at(-1));
  expect(map).toBe(join(folder, "exports", "map.html"));
  expect(existsSync(map)).toBe(true);
});

test("the demo leaves alone a folder that it did not make", () => {
  const folder = scratch({ "thesis.tex": "mine" });
  expect(demoIn(folder).status).toBe(1);
  expect(readdirSync(folder)).toEqual(["thesis.tex"]);
});
