import type { SourceRecord } from "../record.js";

export const isPreprint = (record: SourceRecord): boolean => record.type === "preprint";

export const pagesOf = (record: SourceRecord): string | undefined => record.firstPage;
