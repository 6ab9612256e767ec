// Kills every writing command, the screening page's server and the upgrade at random moments, then runs twenty readers
// and writers at once. `--kills` is spread over the commands and the server, and each gets at least one.
// Usage: npm run stress -- [--kills 200] [--upgrade-kills 20] [--format-1 WORKSPACE] [--seed 1]
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import { listWritingCalls } from "./stress/calls.mjs";
import { runConcurrently } from "./stress/concurrent.mjs";
import { drawMoments } from "./stress/killer.mjs";
import { killCommand } from "./stress/kills.mjs";
import { killServer } from "./stress/server.mjs";
import { withTemplate } from "./stress/template.mjs";
import { killUpgrade } from "./stress/upgrade.mjs";

const text = (value) => ({ type: "string", default: value });
const options = { kills: text("200"), "upgrade-kills": text("20"), "format-1": { type: "string" }, seed: text("1") };
const { values } = parseArgs({ options });

/** The checks all run on this thread, which cannot keep more workspaces busy. */
const MOST_AT_ONCE = 3;

await withTemplate(async (template) => {
  const targets = [
    { label: "curate serve", kill: (moments) => killServer(template, moments) },
    ...(await listWritingCalls(template)).map((call) => ({
      label: call.label,
      kill: (moments) => killCommand(template, call, moments),
    })),
  ];
  const shareOf = (at) => Math.max(1, Math.ceil((Number(values.kills) - at) / targets.length));
  const jobs = [
    {
      label: "upgrade",
      kills: Number(values["upgrade-kills"]),
      kill: (moments) => killUpgrade(template.folder, values["format-1"], moments),
    },
    ...targets.map((target, at) => ({ ...target, kills: shareOf(at) })),
  ];
  const limit = pLimit(Math.min(availableParallelism(), MOST_AT_ONCE));
  // Every job ends before a failure is thrown, so that no process is left writing to the folder that is then removed.
  const results = await Promise.allSettled(
    jobs.map(({ label, kills, kill }) => limit(kill, drawMoments(`${values.seed} ${label}`, kills))),
  );
  const failures = results.flatMap(({ reason }) => reason ?? []);
  if (failures.length > 0) throw new AggregateError(failures, `${failures.length} of the kill tests failed.`);
  console.table(Object.fromEntries(jobs.map(({ label, kills }, at) => [label, { kills, ...results[at].value }])));
  console.log(`${jobs.reduce((sum, { kills }) => sum + kills, 0)} kills lost nothing.`);
  console.log(await runConcurrently(template));
});
