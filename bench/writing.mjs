// The rows of the commands that write out the whole library. Their form is described in rows.mjs.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { BINARY, b2g, timed } from "./measure.mjs";

const RECORD_FORMATS = ["bibtex", "ris", "csl-json", "jsonl"];

/** Returns a function that runs a command, and compares it with the import of the same papers. */
function createMeasure(fixtures, papers) {
  const against = { name: "the import", seconds: fixtures.library(papers).seconds };
  return (work, workspace, args) => {
    const run = b2g(workspace, args);
    const note = `${run.cpu.toFixed(1)} s of processor time`;
    return {
      ...run,
      work: `${work}, ${papers.toLocaleString("en-US")} papers`,
      against,
      ratio: 1 / 3,
      memory: 1024,
      note,
    };
  };
}

export const WRITING_ROWS = {
  snapshots(fixtures, { large }) {
    const measure = createMeasure(fixtures, large);
    const workspace = fixtures.copyLibrary(large);
    const created = measure("`snapshot create`", workspace, ["snapshot", "create"]);
    const restore = ["snapshot", "restore", "--snapshot", created.data.snapshot_dir];
    const ids = b2g(workspace, ["read", "list", "--limit", "200"]).data.papers.map(({ id }) => id);
    b2g(workspace, ["curate", "accept", "--ids", ...ids]);
    const empty = fixtures.path("restored");
    timed(process.execPath, [BINARY, "init", empty]);
    const rows = [
      created,
      measure(`\`snapshot restore\` that undoes ${ids.length} decisions`, workspace, restore),
      measure("`snapshot restore` into a new workspace", empty, restore),
    ];
    for (const folder of [workspace, empty]) rmSync(folder, { recursive: true });
    return rows;
  },

  exports(fixtures, { large }) {
    const measure = createMeasure(fixtures, large);
    const workspace = fixtures.copyLibrary(large);
    // Without a build the sheet has no clusters. With one that is out of date, it would time computing them.
    rmSync(join(workspace, "networks"), { recursive: true });
    const commands = [["curate", "dump"], ...RECORD_FORMATS.map((format) => ["export", "--format", format])];
    const rows = commands.map((args) => measure(`\`${args.join(" ")}\``, workspace, args));
    rmSync(workspace, { recursive: true });
    return rows;
  },
};
