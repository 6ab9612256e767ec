// Kills every writing command at random moments, then runs twenty readers and writers at once.
// Usage: npm run stress -- [--kills 200] [--seed 1]
import { parseArgs } from "node:util";
import { runConcurrently } from "./stress/concurrent.mjs";
import { killEach } from "./stress/kills.mjs";
import { withTemplate } from "./stress/template.mjs";

const options = { kills: { type: "string", default: "200" }, seed: { type: "string", default: "1" } };
const { kills, seed } = parseArgs({ options }).values;

await withTemplate(async (template) => {
  console.table(await killEach(template, Number(kills), Number(seed)));
  console.log(await runConcurrently(template));
});
