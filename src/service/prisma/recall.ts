import { sumBy } from "../../domain/common/collections.js";
import { STOP_SOURCE } from "../../domain/records/decision.js";
import { arrangeByKey } from "../../domain/records/paper.js";
import type { LibraryReader } from "../ports.js";
import type { PrismaAppendix, RecallCurve } from "./ports.js";

/** The papers in the order that the stopping test takes them. Undefined until someone has read and decided one. */
export async function readRecallCurve(
  library: LibraryReader,
  { screeners }: PrismaAppendix,
): Promise<RecallCurve | undefined> {
  const { keys, accepted, undecided } = await library.votes.screeningOrder();
  if (keys.length === 0) return undefined;
  const papers = arrangeByKey(await library.papers.list([], { keys }), keys);
  return {
    papers: papers.map(({ id }, at) => ({ id, accepted: accepted[at] })),
    unread: undecided + sumBy(screeners, ({ via, rejected }) => (via === STOP_SOURCE ? rejected : 0)),
  };
}
