import { beforeAll, expect, test } from "vitest";
import { newReview } from "../support/review.js";
import { work } from "../support/works.js";

const PLACES = ["Wales", "Chile", "Norway", "Japan", "Kenya", "Peru"];

// Papers 1 to 6 and 11 to 14 are two themes. Each cites its theme's first paper; 6 also cites the other theme's works.
const theme = (first, size, subject, shared) =>
  PLACES.slice(0, size).map((place, at) =>
    work(first + at, {
      title: `${subject} in ${place}`,
      year: 2010 + at,
      cites: [...shared, first],
      authors: [first, 50 + first + at],
    }),
  );
const WORKS = [...theme(1, 6, "Methane flux", [91, 92]), ...theme(11, 4, "Reed beds", [93, 94]), work(20)];
WORKS[5].referenced_works.push("https://openalex.org/W93");

let review = null;
beforeAll(async () => {
  review = await newReview({ works: WORKS });
});

test("the answers are the same before and after a build, and reading does not change the state", async () => {
  const answers = () => Promise.all(["top", "clusters", "order"].map((what) => review.ok("read", what)));
  const before = await answers();
  expect((await review.ok("status")).loop_state).toBe("SEEDED");
  await review.ok("build");
  const withoutMaturity = (all) => all.map(({ maturity, ...data }) => data);
  expect(withoutMaturity(await answers())).toEqual(withoutMaturity(before));
});

test("read top ranks nodes and co-cited pairs", async () => {
  const data = await review.ok("read", "top", "-n", 2);
  expect(data.central[0]).toMatchObject({ title: "Methane flux in Peru", degree_centrality: 1, community: 1 });
  expect(data.cocitation[0]).toEqual({
    source: "W91",
    source_title: "W91",
    target: "W92",
    target_title: "W92",
    weight: 6,
  });
  expect(data).toMatchObject({ top: 2, total_nodes: 10, truncated: true, lifted_by: "--top all" });
  expect((await review.ok("read", "top", "--per-cluster", "-n", 2)).central.map(({ community }) => community)).toEqual([
    1, 1, 2, 2,
  ]);
  const authors = await review.ok("read", "top", "--kind", "author_collab", "--top", "all");
  expect([authors.central.length, authors.central[0].title, authors.truncated]).toEqual([12, "Ada Author1", false]);
  await review.fails(2, "read", "top", "-n", 0);
});

test("read clusters names the themes, for any kind", async () => {
  for (const kind of ["bibliographic_coupling", "cocitation", "author_collab"]) {
    const { clusters } = await review.ok("read", "clusters", "--kind", kind);
    expect(clusters.map(({ terms }) => terms[0]).sort(), kind).toEqual(["methane flux", "reed beds"]);
  }
  expect((await review.ok("read", "clusters")).clusters[1]).toMatchObject({
    cluster: 2,
    size: 4,
    year_min: 2010,
    year_max: 2013,
  });
  expect(await review.ok("read", "clusters", "--kind", "keyword_cooccurrence")).toMatchObject({
    clusters: [],
    reason: expect.stringContaining("0 of 11 papers have keywords"),
  });
});

test("read order starts with each theme's foundation", async () => {
  const { reading, count, truncated } = await review.ok("read", "order", "--limit", 3);
  expect(reading.slice(0, 2)).toMatchObject([
    {
      position: 1,
      title: "Methane flux in Wales",
      cluster: 1,
      role: "foundation",
      why: "cited by 5 of the 6 papers in cluster 1",
    },
    { position: 2, title: "Reed beds in Wales", cluster: 2, role: "foundation" },
  ]);
  expect([count, truncated]).toEqual([10, true]);
  expect((await review.ok("read", "order", "--cluster", 2)).reading.map(({ cluster }) => cluster)).toEqual([
    2, 2, 2, 2,
  ]);
  expect((await review.fails(2, "read", "order", "--cluster", 3)).message).toMatch(/from 1 to 2/);
});

test("read list and read stats can use the clusters", async () => {
  const { papers } = await review.ok(
    "read",
    "list",
    "--cluster",
    2,
    "--fields",
    "title,cluster",
    "--sort",
    "year",
    "--limit",
    1,
  );
  expect(papers).toEqual([{ title: "Reed beds in Japan", cluster: 2 }]);
  expect((await review.ok("read", "stats", "--group-by", "cluster")).groups).toEqual([
    { key: 1, count: 6 },
    { key: 2, count: 4 },
    { key: null, count: 1 },
  ]);
});

test("a terminal shows the results and ends with the next command", async () => {
  expect((await review.text("build")).stdout).toMatch(
    /bibliographic_coupling +10 +25 +2 .*Next: b2g read clusters\n$/s,
  );
  expect((await review.text("read", "clusters")).stdout).toMatch(
    /^1\. Methane flux.* 6 papers, 2010–2015.*Next: b2g read order\n$/s,
  );
  expect((await review.text("read", "top", "--per-cluster")).stdout).toMatch(
    /2\. Reed beds.*Most often cited together/s,
  );
  expect((await review.text("read", "order")).stdout).toMatch(
    /^ 1\. Methane flux in Wales \(2010\)\n +foundation: cited by 5/,
  );
});

test("after a change, the last build's options apply to the papers as they are now", async () => {
  await review.ok("build", "--min-weight", 3);
  await review.ok("curate", "reject", "--ids", "W2");
  const { data, warnings } = await review.b2g("read", "clusters");
  expect(data.clusters.map(({ size }) => size)).toEqual([4, 3]);
  expect(warnings.join()).toMatch(/computed afresh. b2g build --min-weight 3/);
});
