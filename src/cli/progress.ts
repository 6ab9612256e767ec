import { formatNumber } from "../domain/common/text.js";
import type { Progress } from "../service/pipeline/ports.js";
import { plainLayout } from "./text-layout.js";

const REDRAW_MS = 100;
const BAR_WIDTH = 20;
const CLEAR_LINE = "\r\u001b[2K";

const formatDuration = (seconds: number): string =>
  seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;

/** A progress bar on one terminal line, redrawn in place. The time left is estimated from the rate so far. */
export class ProgressLine {
  private phase = { label: "", startedAt: 0, startedFrom: 0 };
  private drawnAt = 0;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  show({ label, done, total }: Progress): void {
    const now = Date.now();
    if (label !== this.phase.label) this.phase = { label, startedAt: now, startedFrom: done };
    else if (now - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = now;
    const parts = [
      label,
      total ? this.formatBar(Math.min(done, total), total, now) : done > 0 ? formatNumber(done) : "",
    ];
    this.stream.write(CLEAR_LINE + plainLayout.truncate(parts.join("  "), (this.stream.columns || 80) - 1));
  }

  clear(): void {
    if (this.drawnAt > 0) this.stream.write(CLEAR_LINE);
  }

  private formatBar(done: number, total: number, now: number): string {
    const bar = "█".repeat(Math.round((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    const rate = (done - this.phase.startedFrom) / ((now - this.phase.startedAt) / 1000);
    const left = rate > 0 && done < total ? `, ${formatDuration((total - done) / rate)} left` : "";
    return `${bar} ${formatNumber(done)} of ${formatNumber(total)}${left}`;
  }
}
