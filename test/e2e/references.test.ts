import { describe, expect, it } from "vitest";
import { newReview } from "../support/review.js";
import { jsonLines, range, work } from "../support/works.js";

const wos = (...papers) =>
  `FN Clarivate Analytics Web of Science\nVR 1.0\n${papers
    .map(
      ({ number, cites }) =>
        `PT J\nAU Ost, J\nTI Fen study ${number}\nSO BOG J\nPY 2020\nVL 3\nBP ${number}0\nDI 10.5555/w${number}\nCR ${cites.join("\n   ")}\nUT WOS:00000000000000${number}\nER\n`,
    )
    .join("\n")}\nEF\n`;

const scopus = (...papers) =>
  `Authors,Title,Year,DOI,References,EID\n${papers
    .map(
      ({ number, cites }) =>
        `Ost J.,Fen study ${number},2020,10.5555/w${number},"${cites.join("; ")}",2-s2.0-${number}\n`,
    )
    .join("")}`;

const WOS = wos(
  { number: 1, cites: ["Dask M, 2009, FEN REV, V7, P40", "Velmar TK, 2011, MOSS STUD, V4, P17", "[Anonymous]"] },
  { number: 2, cites: ["Orlu P, 2014, FEN REV, V2, P5, DOI 10.5555/fen.25"] },
);
const SCOPUS = scopus(
  { number: 2, cites: ["Orlu P.; Dask M., Cold fens, Fen Review, 2, pp. 5-9, (2014)"] },
  {
    number: 3,
    cites: ["Dask M., Reed beds, Fen Review, 7, pp. 40-52, (2009)", "Ost J., Bog J., 3, pp. 10-19, (2020)", "(2018)"],
  },
);

const show = (review, number) => review.ok("read", "show", "--id", `10.5555/w${number}`);
const sizeOf = ({ networks }, kind) => networks.find((network) => network.kind === kind);

describe("references in text", () => {
  it("are all counted when there are more than a row group of the library holds", async () => {
    const review = await newReview();
    const cites = range(1, 170).map((page) => `Dask M, 2009, FEN REV, V${page}, P${page}, DOI 10.5555/fen.${page}`);
    await review.seed(wos(...range(1, 100).map((number) => ({ number, cites }))), "wos.txt");
    expect((await show(review, 100)).references_count).toBe(170);
    await review.ok("validate");
  });

  it("link papers from Web of Science and Scopus offline, in either order of import", async () => {
    const [review, reversed] = await Promise.all([newReview(), newReview()]);
    await review.seed(WOS, "wos.txt");
    const { references } = await review.seed(SCOPUS, "scopus.csv");
    expect(references).toEqual({ total: 8, matched: 3, in_library: 1, unmatched: 3, unidentified: 2 });
    expect((await show(review, 2)).references_count).toBe(1);
    expect((await show(review, 1)).cited_by_id).toEqual([(await show(review, 3)).id]);
    const built = await review.ok("build");
    expect(sizeOf(built, "bibliographic_coupling")).toMatchObject({ nodes: 2, edges: 1, total_weight: 1 });
    expect(sizeOf(built, "citation")).toMatchObject({ nodes: 2, edges: 1 });
    await review.ok("validate");

    await reversed.seed(SCOPUS, "scopus.csv");
    await reversed.seed(WOS, "wos.txt");
    expect((await show(reversed, 3)).references_id).toEqual((await show(review, 3)).references_id);
  });

  it("match a work that OpenAlex has described, so text couples with an OpenAlex list", async () => {
    const review = await newReview({ works: [work(7, { cites: [901] }), work(8, { cites: [901] })] });
    await review.seed(WOS, "wos.txt");
    const cited = work(901, { doi: "https://doi.org/10.5555/fen.25" });
    await review.ok("seed", "--resolve", "--source", review.put("source.jsonl", jsonLines([cited])));
    expect((await show(review, 2)).references_id).toEqual(["W901"]);
    await review.ok("validate");
  });

  it("add to an OpenAlex list only the works that are certainly not in it already", async () => {
    const review = await newReview({ works: [work(3, { cites: [901, 902] })] });
    await review.seed(WOS, "wos.txt");
    await review.seed(SCOPUS, "scopus.csv");
    expect((await show(review, 3)).references_id).toEqual(["W901", "W902", (await show(review, 1)).id]);
    await review.ok("validate");
  });
});
