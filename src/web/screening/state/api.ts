// Runs commands on the page's server.
import type { ErrorCode } from "../../../domain/common/errors.js";

type Reply<Data> = {
  data: Data;
  warnings: string[];
  error: { code: ErrorCode; message: string; retryable: boolean } | null;
};

/** A command that did not succeed. If `isFinal`, sending it again would fail in the same way. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly isFinal: boolean,
  ) {
    super(message);
  }
}

const STOPPED = "The server is not answering. Start b2g curate serve again, and open the address that it prints.";
const RESTARTED = "The server was restarted. Open the new address that it printed, in this browser.";
/** The codes that say the request itself is wrong. Others, such as a full disk, can pass. */
const FINAL_CODES: ErrorCode[] = ["USAGE_ERROR", "DATA_ERROR"];

export async function sendCommand<Data>(command: string, input: object = {}): Promise<Reply<Data>> {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  const response = await fetch("/run", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-B2G-Token": token },
    body: JSON.stringify({ command, input }),
  }).catch(() => undefined);
  if (response?.status === 403) throw new RequestError(RESTARTED, false);
  const reply: Reply<Data> | undefined = await response?.json().catch(() => undefined);
  if (!reply) throw new RequestError(STOPPED, false);
  const { error } = reply;
  if (error) throw new RequestError(error.message, !error.retryable && FINAL_CODES.includes(error.code));
  return reply;
}

export const read = async <Data>(command: string, input?: object): Promise<Data> =>
  (await sendCommand<Data>(command, input)).data;
