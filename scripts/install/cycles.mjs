// What is run with an installed package. `b2g` runs a command and returns its `data`.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The built-in example: its offline index is the only way to search and chain without a network. */
export function reviewExample(b2g) {
  b2g("init", "--example");
  assert(b2g("seed", "--equation", "the").papers_added > 0);
  assert(b2g("chain").new_candidates > 0);
  b2g("curate", "apply", b2g("curate", "dump").csv_path);
  b2g("build");
  assert(b2g("read", "clusters").clusters.length > 1);
  for (const format of ["html", "prisma", "bibtex"])
    assert(b2g("export", "--format", format).files_written.every(existsSync));
  assert(b2g("seed", "--from-file", join("exports", "papers.bib")).duplicates > 0);
  b2g("snapshot", "create");
  assert(existsSync(b2g("skill", "add", "--project").skill_md));
  assert(b2g("validate").valid);
}

/** A review of an export file, from import to snapshot. Returns hashes that must not depend on the Node version. */
export function reviewExport(b2g, file) {
  b2g("init");
  assert(b2g("seed", "--from-file", file).papers_added > 0);
  const ids = b2g("read", "list", "--limit", "5").papers.map(({ id }) => id);
  b2g("curate", "accept", "--ids", ...ids.slice(1), "--by", "test");
  b2g("curate", "reject", "--ids", ids[0], "--reason", "off topic", "--by", "test");
  b2g("curate", "apply", b2g("curate", "dump").csv_path);
  b2g("build");
  assert(b2g("read", "clusters").clusters.length > 1);
  assert.equal(b2g("read", "prisma").flow.records_excluded, 1);
  for (const format of ["html", "prisma"]) assert(b2g("export", "--format", format).files_written.every(existsSync));
  const exported = ["bibtex", "graphml"].flatMap((format) => b2g("export", "--format", format).files_written);
  b2g("snapshot", "create");
  assert(b2g("validate").valid);
  return {
    corpus: b2g("status").corpus_hash,
    files: exported.map((path) => hash("sha256", readFileSync(path))),
  };
}
