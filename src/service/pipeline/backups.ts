import { listed } from "../../domain/common/text.js";

/** For the files that a build or an export set aside in the workspace's own folders. */
export const backupsWarning = (backups: string[]): string =>
  `Files that this program did not write were in the way, and are kept as ${listed(backups, 2)}.`;
