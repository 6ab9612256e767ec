import { signal } from "@preact/signals";
import { getErrorMessage } from "../../../domain/common/errors.js";
import { RequestError, sendCommand } from "./api.js";
import type { ChangeLog, LoggedChange } from "./change-log.js";

const RETRY_MS = 2000;
/** A change that takes longer is probably waiting for another command, which holds the library. */
const SLOW_MS = 4000;
const SLOW = "The library is busy with another command. Saving goes on when that ends.";

/**
 * Sends the log's changes to the server, one at a time and in order. A change leaves the log only once it is confirmed.
 * If a reply is lost, the change is sent again, which is safe because repeating any of these commands changes nothing.
 */
export class Sender {
  /** Why saving is held up, if it is. */
  readonly problem = signal<string | undefined>(undefined);
  readonly warnings = signal<string[]>([]);
  private isSending = false;

  constructor(
    private readonly log: ChangeLog,
    private readonly by: string,
  ) {
    log.unsaved.subscribe(() => void this.sendAll());
  }

  private async sendAll(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    while (this.log.unsaved.peek().length > 0) {
      // Tabs share the log, and the lock makes them take turns. It is released before waiting, so that a tab with an
      // old token does not hold up one with the new.
      const isDone = await navigator.locks.request(this.log.prefix, () => this.send(this.log.unsaved.peek()[0]));
      if (!isDone) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.problem.value = undefined;
    this.isSending = false;
  }

  /** Returns false if the change must be sent again. */
  private async send(change: LoggedChange | undefined): Promise<boolean> {
    if (!change || this.log.wasRemovedElsewhere(change)) return true;
    const slowTimer = setTimeout(() => (this.problem.value = SLOW), SLOW_MS);
    try {
      const { warnings } = await sendCommand(change.command, { ...change.input, by: this.by });
      this.log.remove(change);
      if (warnings.length > 0) this.warnings.value = warnings;
    } catch (error) {
      if (!(error instanceof RequestError && error.isFinal)) {
        this.problem.value = getErrorMessage(error);
        return false;
      }
      this.log.put({ ...change, refusal: error.message });
    } finally {
      clearTimeout(slowTimer);
    }
    this.problem.value = undefined;
    return true;
  }
}
