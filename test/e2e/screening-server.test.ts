import { request } from "node:http";
import { expect, test } from "vitest";
import { serve } from "../support/screening-page.js";
import { teamReview } from "../support/team.js";

/** Sends a request with `node:http`, since `fetch` does not let a caller set `Host`. */
const send = (url, { headers, body } = {}) =>
  new Promise((resolve, reject) => {
    const outgoing = request(url, { method: body ? "POST" : "GET", headers, agent: false }, async (reply) =>
      resolve({ status: reply.statusCode, headers: reply.headers, text: (await reply.toArray()).join("") }),
    );
    outgoing.on("error", reject).end(body);
  });

test("the server answers only its own page, runs only the page's commands, and stops on Ctrl-C", async () => {
  const team = await teamReview(2);
  const server = await serve(team, "--by", "ana");
  const { origin, hostname, port, searchParams } = new URL(server.url);
  const token = { "X-B2G-Token": searchParams.get("token") };
  const post = (command, input, headers = token) =>
    send(`${origin}/run`, { headers, body: JSON.stringify({ command, input }) });
  const page = await send(server.url);
  expect([hostname, page.status]).toEqual(["127.0.0.1", 200]);
  expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'sha256-[^']+'; /);

  const vote = ["curate accept", { ids: ["W1"] }];
  const refused = await Promise.all([
    send(origin),
    send(`${origin}/?token=wrong`),
    send(server.url, { headers: { Host: `review.example:${port}` } }),
    post(...vote, {}),
    post(...vote, { ...token, Host: "review.example" }),
    post(...vote, { ...token, Origin: "https://review.example" }),
    post(...vote, { ...token, Origin: "null" }),
  ]);
  expect(refused.map(({ status }) => status)).toEqual(Array(7).fill(403));
  expect((await post("curate accept", { ids: ["W1"], note: "x".repeat(270_000) })).status).toBe(413);
  expect((await send(`${origin}/run`, { headers: token, body: "{" })).status).toBe(400);
  for (const [command, input] of [
    ["read show", { id: "W1" }],
    ["curate dump", { out: "sheet.csv" }],
    ["curate accept", { where: "fen" }],
    ["curate accept", { ids: ["W1"], by: "ben" }],
  ]) {
    expect(JSON.parse((await post(command, input)).text).error.code).toBe("USAGE_ERROR");
  }
  expect((await team.data("read progress")).screeners).toEqual([]);

  // The reply does not say that the vote is in conflict, which would give away the other.
  await team.reject("ben", 1);
  expect(JSON.parse((await post(...vote)).text)).toMatchObject({
    ok: true,
    warnings: [],
    data: expect.toSatisfy((data) => Object.keys(data).length === 0),
  });
  expect(await team.conflicts(1)).toEqual(["decision"]);

  expect((await team.fails(1, "curate", "serve", "--port", port)).message).toContain("in use");
  expect(await server.stop()).toBe(0);
});

test("reset --own takes back one person's vote, and the decision that needed it", async () => {
  const team = await teamReview(2);
  await team.accept("ana", [1, 2]);
  await team.accept("ben", [1, 2]);
  await team.reset("BEN", 1, { own: true });
  expect(await team.status(1)).toBe("candidate");
  expect((await team.data("read progress")).screeners).toEqual([
    { name: "ana", voted: 2 },
    { name: "ben", voted: 1 },
  ]);
  expect((await team.attempt("reset", "ben", 1, { own: true })).warnings.join()).toContain("no vote to take back");
  await team.accept("ben", 1);
  expect(await team.status(1)).toBe("accepted");

  await team.accept("ana", 2, { stage: "fulltext", final: true });
  expect((await team.attempt("reset", "ben", 2, { own: true })).exit_code).toBe(2);
  expect((await team.attempt("reset", undefined, 1, { own: true })).exit_code).toBe(1);
  await team.expectSound();

  const alone = await teamReview(1, "");
  await alone.reject("ana", 1);
  await alone.reset("ben", 1, { own: true });
  expect(await alone.status(1)).toBe("rejected");
  await alone.reset("ana", 1, { own: true });
  expect(await alone.status(1)).toBe("candidate");
});
