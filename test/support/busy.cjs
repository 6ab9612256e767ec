// Loaded into the binary with --require, to make it busy at a known moment. It says "busy" on standard error.
//   BUSY_AT=BEGIN    loops for ever inside the transaction, as a very long computation would
//   BUSY_AT=COMMIT   takes two seconds over the commit, after a Ctrl-C
//   BUSY_AT=SIGUSR2  loops for ever on that signal, for the servers
// With BUSY_SIGNAL, the loop sends that signal to its own process.
const { once } = require("node:events");
const { writeSync } = require("node:fs");
const { createRequire } = require("node:module");
const { setTimeout: sleep } = require("node:timers/promises");

const bindingsPath = createRequire(process.argv[1]).resolve("@duckdb/node-bindings");
const duckdb = require(bindingsPath);

const { BUSY_AT, BUSY_SIGNAL } = process.env;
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
  for (;;) {
    // The signal is repeated, because the thread that listens may still be starting.
    if (BUSY_SIGNAL) process.kill(process.pid, BUSY_SIGNAL);
    for (const end = Date.now() + 5000; Date.now() < end; );
  }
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
require.cache[bindingsPath].exports = Object.create(duckdb, { query: { value: query } });
if (BUSY_AT === "SIGUSR2") process.on("SIGUSR2", loop);
