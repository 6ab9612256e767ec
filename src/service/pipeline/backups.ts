import { formatList } from "../../domain/common/text.js";

/** The warning for files that a build or an export backed up before writing to the workspace's own folders. */
export const backupsWarning = (backups: string[]): string =>
  `Files that this program did not write were in the way, and are kept as ${formatList(backups, 2)}.`;
