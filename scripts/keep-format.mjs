// Saves a small workspace in the current storage format, with the output of some read commands, in test/formats.
// The tests check that later releases open it and give the same output.
// Run it once for each new format: node scripts/keep-format.mjs 2
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { b2g, root } from "./b2g.mjs";

const kept = join(root, "test", "formats", `format-${process.argv[2]}`);
if (!/^\d+$/.test(process.argv[2]) || existsSync(`${kept}.json`)) {
  console.error("Give the number of a format that is not kept yet. A kept one never changes.");
  process.exit(1);
}

const RIS_WITH_TEXT_REFERENCE = `TY  - JOUR
TI  - Lantern moths of the outer skerries
AU  - Dask, Mira
PY  - 2019
DB  - Scopus
N1  - References: Orlu, P., Moths by moonlight (2009) Fen Review, 7, pp. 40-52
ER  - 
`;

const folder = mkdtempSync(join(tmpdir(), "b2g-format-"));
const data = (...args) => JSON.parse(b2g(folder, [...args, "--json"], { silent: true })).data;

/** Stores a protocol, votes that agree and that conflict, a study, a tag, an extracted field and a correction. */
function workAsTeam(ids) {
  writeFileSync(join(folder, "protocol.yaml"), "screeners: {fulltext: 2}\nfields: {sites: number}\n");
  data("curate", "protocol", "protocol.yaml");
  const vote = (choice, by, ...rest) => data("curate", choice, "--stage", "fulltext", "--by", by, "--ids", ...rest);
  vote("accept", "ana", ids[1], ids[2], ids[3]);
  vote("accept", "ben", ids[1], ids[2]);
  vote("reject", "ben", ids[3], "--reason", "no control site");
  data("curate", "link", "--ids", ids[1], ids[2]);
  data("curate", "tag", "--ids", ids[1], "--add", "pilot");
  data("curate", "set", "--ids", ids[2], "--field", "sites=4", "year=1999");
}

/** Runs a short review, and returns the ids of the papers to show. */
function runReview() {
  data("init", "--example", "--name", "kept");
  data("seed", "--equation", "moonlight", "--max-results", "12");
  writeFileSync(join(folder, "moths.ris"), RIS_WITH_TEXT_REFERENCE);
  data("seed", "--from-file", "moths.ris", "--label", "Scopus", "--searched-on", "2026-11-30");
  const ids = data("read", "list").papers.map(({ id }) => id);
  data("curate", "accept", "--ids", ...ids.slice(0, 5), "--by", "ana");
  data("snapshot", "create", "--name", "early");
  data("chain", "--max-candidates", "8");
  data("curate", "reject", "--ids", ids[0], "--stage", "fulltext", "--reason", "wrong habitat", "--by", "ana");
  data("curate", "merge", "--ids", ids[5], ids[6]);
  const propose = (id) => data("curate", "reject", "--ids", id, "--propose", "--by", "agent").proposal.id;
  data("curate", "approve", "--proposal", propose(ids[7]), "--by", "ana");
  workAsTeam(ids);
  propose(ids[8]);
  data("snapshot", "create", "--name", "late");
  data("build", "--kind", "citation");
  return [ids[0], ids[1], ids[2], ids[3], ids[5], ids[6], ids[7]];
}

/** Runs the read commands. Only stored facts are saved, because rankings and wording may change. */
function readOutputs(shown) {
  const { loop_state, round, counts_by_status, corpus_hash, pending_proposals } = data("status");
  const fields = "id,title,year,curation_status,is_seed,doi,authors,keywords,references_count,records";
  const commands = [
    `read list --fields ${fields}`,
    ...shown.map((id) => `read show --id ${id}`),
    "read log",
    "read proposals",
    "read protocol",
    "read conflicts",
    "read studies",
    "snapshot diff early",
    "snapshot diff late",
  ];
  const stored = commands.map((command) => {
    const { workspace, next_command, ...output } = data(...command.split(" "));
    return [command, output];
  });
  return {
    status: { loop_state, round, counts_by_status, corpus_hash, pending_proposals },
    "read prisma": { flow: data("read", "prisma").flow },
    ...Object.fromEntries(stored),
  };
}

try {
  const outputs = readOutputs(runReview());
  writeFileSync(`${kept}.json`, `${JSON.stringify(outputs)}\n`);
  execFileSync("tar", ["-czf", `${kept}.tar.gz`, "--exclude=example", "--exclude=cache", "-C", folder, "."]);
} finally {
  rmSync(folder, { recursive: true });
}
