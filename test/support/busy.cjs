// Loaded into the binary with --require, to make it busy at a known moment. It says "busy" on standard error.
//   BUSY_AT=BEGIN    loops for ever inside the transaction, as a very long computation would
//   BUSY_AT=COMMIT   takes two seconds over the commit, after a Ctrl-C
//   BUSY_AT=SIGUSR2  loops for ever on that signal, for the servers
const { once } = require("node:events");
const { writeSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const duckdb = require("@duckdb/node-bindings");

const { BUSY_AT } = process.env;
const workerStarted = once(process, "worker").then(([worker]) => once(worker, "online"));

async function waitForWorker() {
  const keepAlive = setInterval(() => {}, 1000);
  await workerStarted;
  clearInterval(keepAlive);
  await sleep(300);
}

async function loop() {
  await waitForWorker();
  writeSync(2, "busy\n");
  for (;;);
}

async function dawdle() {
  await waitForWorker();
  writeSync(2, "busy\n");
  process.kill(process.pid, "SIGINT");
  await sleep(2000);
}

async function query(connection, statement) {
  if (BUSY_AT === "COMMIT" && statement.startsWith("COMMIT")) await dawdle();
  const result = await duckdb.query(connection, statement);
  if (BUSY_AT === "BEGIN" && statement.startsWith("BEGIN")) await loop();
  return result;
}
require.cache[require.resolve("@duckdb/node-bindings")].exports = Object.create(duckdb, { query: { value: query } });
if (BUSY_AT === "SIGUSR2") process.on("SIGUSR2", loop);
