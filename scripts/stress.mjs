// Kills every writing command and the upgrade at random moments, then runs twenty readers and writers at once.
// Usage: npm run stress -- [--kills 200] [--upgrade-kills 50] [--format-1 WORKSPACE] [--seed 1]
import { parseArgs } from "node:util";
import { runConcurrently } from "./stress/concurrent.mjs";
import { killEach } from "./stress/kills.mjs";
import { withTemplate } from "./stress/template.mjs";
import { killUpgrades } from "./stress/upgrade.mjs";

const text = (value) => ({ type: "string", default: value });
const options = { kills: text("200"), "upgrade-kills": text("50"), "format-1": { type: "string" }, seed: text("1") };
const { values } = parseArgs({ options });
const seed = Number(values.seed);

await withTemplate(async (template) => {
  const upgrade = await killUpgrades(Number(values["upgrade-kills"]), seed, values["format-1"]);
  console.table({ ...(await killEach(template, Number(values.kills), seed)), upgrade });
  console.log(await runConcurrently(template));
});
