// How the lists of conflicts and of proposed decisions name a paper.

import * as z from "zod";
import type { LibraryReader } from "../ports.js";

/** The fields that identify a paper in a list of decisions. */
export const paperHeading = z.object({ id: z.string(), title: z.string().nullable(), is_retracted: z.boolean() });

/** Reads the title and retraction flag of these papers. Returns a look-up by id. */
export async function readHeadings(
  library: LibraryReader,
  papers: readonly { id: string }[],
): Promise<(id: string) => z.output<typeof paperHeading>> {
  const found = await library.papers.list(["title", "is_retracted"], { ids: papers.map(({ id }) => id) });
  const byId = new Map(found.map((paper) => [paper.id, paper]));
  return (id) => ({ id, title: byId.get(id)?.title ?? null, is_retracted: byId.get(id)?.is_retracted ?? false });
}
