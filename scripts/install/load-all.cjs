// Loads every file of an installed dist/, to find a package that is missing, or that fails or warns on this Node.
const { readdirSync } = require("node:fs");
const { join } = require("node:path");

const dist = process.argv[2];
for (const name of readdirSync(dist)) if (name.endsWith(".cjs") && name !== "b2g.cjs") require(join(dist, name));
