// Keeps the tags and the protocol's fields that a sheet's rows give. A blank cell removes nothing.
import { distinct, groupBy } from "../../../domain/common/collections.js";
import { formatCount, formatList, shorten } from "../../../domain/common/text.js";
import type { FieldChange } from "../../../domain/studies/fields.js";
import { parseTags, planTagChanges, type TagChange } from "../../../domain/studies/tags.js";
import type { Commit } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import type { LibraryReader } from "../../ports.js";
import type { SheetOutcome } from "./apply-sheet.js";

type Changes = { tags: TagChange[]; fields: FieldChange[]; replaced: string[]; disputed: string[] };

async function planChanges(library: LibraryReader, annotated: SheetOutcome["annotated"]): Promise<Changes> {
  const matched = annotated.flatMap(({ paper, row }) => (paper ? { key: paper.key, row } : []));
  const byPaper = groupBy(matched, ({ key }) => key);
  const getAnnotations = await library.studies.annotations([...byPaper.keys()]);
  const changes: Changes = { tags: [], fields: [], replaced: [], disputed: [] };
  for (const [paper, group] of byPaper) {
    const { tags, extracted } = getAnnotations(paper);
    const add = group.flatMap(({ row }) => parseTags(row.tags ?? "", tags));
    changes.tags.push(...planTagChanges(paper, tags, { add }));
    const cells = group.flatMap(({ row }) => row.values.map((cell) => ({ ...cell, row: row.row })));
    for (const [field, given] of groupBy(cells, (cell) => cell.field)) {
      const [{ value, row }] = given;
      const stored = Object.hasOwn(extracted, field) ? extracted[field] : undefined;
      if (given.some((cell) => cell.value !== value))
        changes.disputed.push(`${field} in rows ${given.map((cell) => cell.row).join(" and ")}`);
      else if (stored !== value) {
        changes.fields.push({ paper, field, value });
        if (stored !== undefined) changes.replaced.push(`${field} in row ${row} (it was ${shorten(stored, 30)})`);
      }
    }
  }
  return changes;
}

/** Returns how many papers gain a tag or a value. Without `commit`, it is a preview. A proposal keeps none. */
export async function applyAnnotations(
  library: LibraryReader,
  { annotated }: SheetOutcome,
  isProposal: boolean,
  context: Context,
  commit?: Commit,
): Promise<number> {
  if (annotated.length === 0) return 0;
  const { tags, fields, replaced, disputed } = await planChanges(library, annotated);
  const papers = distinct([...tags, ...fields].map(({ paper }) => paper)).length;
  if (isProposal) {
    if (papers > 0)
      context.warn(
        `A proposal holds decisions only, so the tags and fields of ${formatCount(papers, "paper")} were not kept. ` +
          "Apply the sheet without --propose once it is approved.",
      );
    return 0;
  }
  const lost = annotated.flatMap(({ paper, row }) => (paper ? [] : `row ${row.row}`));
  if (lost.length > 0) context.warn(`Tags and fields that fit no single paper were not kept: ${formatList(lost, 10)}.`);
  if (disputed.length > 0)
    context.warn(`Rows for one paper give different values, which were not kept: ${formatList(disputed)}.`);
  if (replaced.length > 0)
    context.warn(`The sheet replaces ${formatCount(replaced.length, "stored value")}: ${formatList(replaced)}.`);
  await commit?.library.studies.setTags(tags, commit.runInfo.run);
  await commit?.library.studies.setFields(fields, commit.runInfo.run);
  return papers;
}
