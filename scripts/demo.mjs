// A whole review of the fictional example, offline, in ./demo or the folder given.
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { styleText } from "node:util";
import { BINARY, b2g, root } from "./b2g.mjs";
import { EXAMPLE_PROTOCOL } from "./example-protocol.mjs";

const folder = resolve(process.argv[2] ?? join(root, "demo"));
const MARKER = ".b2g-demo";

const inColour = process.stdout.isTTY && !process.env.NO_COLOR;
const styled = (style, text) => (inColour ? styleText(style, text, { validateStream: false }) : text);
const printHeading = (text) => console.log(`\n${styled(["bold", "yellow"], `# ${text}`)}`);
const printCommand = (line) => console.log(`\n${styled("bold", `$ ${line}`)}`);
const quoted = (word) => (/^[\w./-]+$/.test(word) ? word : `'${word}'`);

function run(...args) {
  printCommand(["b2g", ...args.map(quoted)].join(" "));
  b2g(args[0] === "init" ? dirname(folder) : folder, args);
}

function clearLastDemo() {
  if (!existsSync(folder)) return;
  if (readdirSync(folder).length > 0 && !existsSync(join(folder, MARKER))) {
    console.error(`${folder} was not made by this demo, which would replace it. Move it, then try again.`);
    process.exit(1);
  }
  rmSync(folder, { recursive: true });
}

/** Writes the sheet that a screener would: it rejects the papers on the islands' trade and arts, and accepts the rest. */
function writeDecisions(name) {
  const listing = ["read", "list", "--status", "candidate", "--fields", "id,keywords", "--limit", "all", "--json"];
  const { papers } = JSON.parse(b2g(folder, [...listing, "--workspace", folder], { silent: true })).data;
  const rows = papers.map(({ id, keywords }) =>
    keywords.includes("Island life") ? `${id},rejected,Not about wildlife` : `${id},accepted,`,
  );
  writeFileSync(join(folder, name), `${["id,decision,reason", ...rows].join("\n")}\n`);
}

clearLastDemo();
printHeading("How does moonlight affect the wildlife of the Wandering Isles? Every paper here is invented.");
run("init", basename(folder), "--example");
writeFileSync(join(folder, MARKER), "npm run demo replaces this folder each time.\n");
printCommand(`cd ${quoted(basename(folder))}`);

printHeading("1. Search");
run("seed", "--equation", 'moonlight OR "full moon"');

printHeading("2. Screen. You would fill in the sheet from b2g curate dump; the demo writes decisions.csv for you.");
writeFileSync(join(folder, "protocol.yaml"), EXAMPLE_PROTOCOL);
run("curate", "protocol", "protocol.yaml");
run("curate", "filter", "--retracted");
writeDecisions("decisions.csv");
run("curate", "apply", "decisions.csv", "--by", "demo");

printHeading("3. Follow the accepted papers' references and citations");
run("chain");

printHeading("4. Build the networks, and see what the field is made of");
run("build");
run("read", "clusters");
run("read", "order", "--limit", "8");

printHeading("5. Export the results and keep a snapshot");
run("export", "--format", "html");
run("export", "--format", "svg", "--kind", "bibliographic_coupling");
run("export", "--format", "bibtex", "--scope", "accepted");
run("snapshot", "create", "--name", "first-round");
run("validate");
run("status");

const RESULTS = [
  ["Figure", "exports/bibliographic_coupling/map.svg"],
  ["Bibliography", "exports/papers.bib"],
  ["Networks", "networks"],
  ["Library", "library.duckdb"],
];
printHeading(`Done. To go on in ${folder}, run node ${relative(folder, BINARY)} --help there.`);
console.log();
for (const [what, path] of RESULTS) console.log(`${what.padEnd(14)}${relative(".", join(folder, path))}`);
const printStep = (text, line) => console.log(`\n${text}\n${styled(["bold", "cyan"], line)}`);
const serve = ["node", relative(".", BINARY), "curate", "serve", "--workspace", relative(".", folder) || "."];
printStep(
  "To screen the remaining papers in a browser, run this and open the address that it prints:",
  serve.map(quoted).join(" "),
);
printStep("Open the map in a browser:", pathToFileURL(join(folder, "exports", "map.html")).href);
