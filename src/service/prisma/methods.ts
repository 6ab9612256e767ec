import { distinctBy } from "../../domain/common/collections.js";
import { STAGES } from "../../domain/records/decision.js";
import { measureAgreement } from "../../domain/screening/agreement.js";
import { toVoterKey } from "../../domain/screening/votes.js";
import type { Context } from "../pipeline/context.js";
import type { LibraryReader } from "../ports.js";
import type { MethodsFacts } from "./ports.js";
import { readPrismaAppendix } from "./report.js";

/** Reads what the library knows of how the review was done. */
export async function readMethodsFacts(library: LibraryReader, context: Context): Promise<MethodsFacts> {
  const votes = await library.votes.list({});
  const voting = STAGES.map((stage) => {
    const cast = votes.filter((vote) => vote.stage === stage);
    const names = cast.flatMap(({ voter }) => voter ?? []);
    return { stage, voters: distinctBy(names, toVoterKey).sort(), agreement: measureAgreement(cast) };
  });
  const keys = Array.from(await library.papers.keys({ scope: "included" }));
  const getAnnotations = await library.studies.annotations(keys);
  const extracted = keys.map((key) => Object.keys(getAnnotations(key).extracted)).filter(({ length }) => length > 0);
  return {
    ...(await readPrismaAppendix(library, context)),
    protocol: await library.screening.protocol(),
    voting,
    extraction: { reports: extracted.length, fields: [...new Set(extracted.flat())].sort() },
  };
}
