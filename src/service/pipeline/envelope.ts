// The envelope is the JSON object that every command returns: its data, its warnings and any error.

import { B2gError, type ErrorCode, EXIT_CODES, getErrorMessage, type Subcode } from "../../domain/common/errors.js";
import type { Workspace } from "../ports.js";
import type { Usage } from "./ports.js";

export const CONTRACT_VERSION = "1";

export type ErrorReport = {
  code: ErrorCode;
  message: string;
  retryable: boolean;
  subcode?: Subcode;
  retry_after_s?: number;
  fix_command?: string;
};

/** Keys that the pipeline adds to any command's `data`, on failures too. */
export type CommonData = { workspace?: Pick<Workspace, "root" | "source">; usage?: Usage };

type Head = { schema: typeof CONTRACT_VERSION; command: string; exit_code: number; warnings: string[] };
export type Success<Data> = Head & { ok: true; data: Data & CommonData; error: null };
export type Failure = Head & { ok: false; data: CommonData & Record<string, unknown>; error: ErrorReport };
export type Envelope<Data = object> = Success<Data> | Failure;

export function successEnvelope<Data>(
  command: string,
  data: Data & CommonData,
  warnings: string[] = [],
): Success<Data> {
  return { schema: CONTRACT_VERSION, ok: true, command, exit_code: 0, data, warnings, error: null };
}

/**
 * The line that `--json` prints. Control characters and Unicode line separators are escaped even where JSON allows
 * them, because a terminal would act on them or a program would split the line there.
 */
export function formatEnvelope(envelope: Envelope): string {
  const toEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(envelope).replace(/[\u007f-\u009f\u2028\u2029]/g, toEscape)}\n`;
}

/** The size, in UTF-8 bytes, of the line that `--json` prints. */
export const measureEnvelope = (envelope: Envelope): number =>
  new TextEncoder().encode(formatEnvelope(envelope)).length;

const FILE_FAULTS: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space and run the command again",
  EDQUOT: "The disk quota is used up. Free some space and run the command again",
  EFBIG: "A file would be larger than this system allows. Raise the limit and run the command again",
  EROFS: "The folder is read-only. Copy it somewhere writable",
  EACCES: "Permission was denied. Check who owns the file or folder",
  EPERM: "Permission was denied. Close any program that has the file open, and check who owns it",
  EBUSY: "Another program has the file open. Close it and run the command again",
};

/** Turns anything thrown into a `B2gError`. File system errors get advice on what to do. */
export function toB2gError(thrown: unknown): B2gError {
  if (thrown instanceof B2gError) return thrown;
  const { code, syscall } = (thrown ?? {}) as { code?: string; syscall?: string };
  if (code !== undefined && syscall !== undefined) {
    const fault = FILE_FAULTS[code] ?? "A file could not be read or written. Check the path";
    return new B2gError("STORE_ERROR", `${fault} (${getErrorMessage(thrown)}).`, { cause: thrown });
  }
  const advice = "This is a fault in b2g: B2G_LOG=error prints the details for a report.";
  return new B2gError("B2G_ERROR", `Unexpected error: ${getErrorMessage(thrown)}. ${advice}`, { cause: thrown });
}

export function failureEnvelope(
  command: string,
  error: B2gError,
  commandLine: (...args: string[]) => string,
  data: CommonData = {},
  warnings: string[] = [],
): Failure {
  const { fix, retryAfterSeconds } = error.details;
  return {
    schema: CONTRACT_VERSION,
    ok: false,
    command,
    exit_code: EXIT_CODES[error.code],
    data: { ...error.details.data, ...data },
    warnings,
    error: {
      code: error.code,
      message: error.message,
      retryable: error.retryable,
      ...(error.subcode !== undefined && { subcode: error.subcode }),
      ...(retryAfterSeconds !== undefined && { retry_after_s: retryAfterSeconds }),
      ...(fix !== undefined && { fix_command: commandLine(...fix) }),
    },
  };
}
