// Kills the screening page's server while votes arrive, and checks that it kept every vote that it acknowledged.
import assert from "node:assert/strict";
import { startServer } from "../browser.mjs";
import { data, ENV } from "./template.mjs";

const SCREENERS = ["ana", "ben", "cai"];
const VOTES_EACH = 10;
/** The kill comes within the time of a few votes, counted from the first reply. */
const LATEST_KILL_MS = 400;

/** Resolves to the reply's envelope, or to undefined if the server died first. */
async function postVote(url, id, by) {
  const { origin, searchParams } = new URL(url);
  const headers = { "X-B2G-Token": searchParams.get("token") };
  const body = JSON.stringify({ command: "curate reject", input: { ids: [id], by } });
  return fetch(`${origin}/run`, { method: "POST", headers, body })
    .then((reply) => reply.json())
    .catch(() => undefined);
}

/** Returns the ids of the votes that were sent, and of those that were acknowledged. */
async function voteUntilKilled(root, ids, moment) {
  const server = await startServer(root, ["--port", "0"], ENV);
  const [sent, acknowledged] = [[], []];
  async function screen(by, at) {
    for (const id of ids.slice(at * VOTES_EACH, (at + 1) * VOTES_EACH)) {
      sent.push(id);
      const reply = await postVote(server.url, id, by);
      if (!reply) return;
      assert.equal(reply.error, null);
      acknowledged.push(id);
      if (acknowledged.length === 1) setTimeout(() => server.stop("SIGKILL"), LATEST_KILL_MS * moment);
    }
  }
  await Promise.all(SCREENERS.map(screen)).finally(() => server.stop("SIGKILL"));
  return { sent, acknowledged };
}

export async function killServer(template, moments) {
  const reset = template.createCopy();
  let votes = 0;
  for (const [at, moment] of moments.entries()) {
    const root = reset();
    const where = `b2g curate serve, kill ${at + 1}`;
    const { sent, acknowledged } = await voteUntilKilled(root, template.ids.slice(40), moment);
    await data(root, "validate");
    const kept = (await data(root, "read list", { status: "rejected" })).papers.map(({ id }) => id);
    assert(acknowledged.length > 0, `${where}: the server answered no vote`);
    for (const id of acknowledged) assert(kept.includes(id), `${where}: the acknowledged vote on ${id} is lost`);
    for (const id of kept) assert(sent.includes(id), `${where}: ${id} was rejected without a vote`);
    votes += acknowledged.length;
  }
  return { "votes kept": votes };
}
