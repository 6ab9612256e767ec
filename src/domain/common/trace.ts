/** A timed part of a call, in milliseconds since 1970. Attributes must never hold a title, query, path or key. */
export type Span = {
  name: string;
  start: number;
  end: number;
  isError: boolean;
  attributes: Record<string, string | number | boolean>;
  children: Span[];
};

/** Collects the spans of one call: the command, its steps, and each step's requests. */
export class Trace {
  private readonly steps: Span[] = [];
  private readonly start: number;
  /** The requests of the step that is running. */
  private requests: Span[] = [];

  constructor(private readonly now: () => Date) {
    this.start = now().getTime();
  }

  async timeStep(name: string, run: () => Promise<void>): Promise<void> {
    const step = { name, start: this.now().getTime(), end: 0, isError: true, attributes: {}, children: [] };
    this.steps.push(step);
    this.requests = step.children;
    try {
      await run();
      step.isError = false;
    } finally {
      step.end = this.now().getTime();
    }
  }

  addRequest(request: Omit<Span, "children">): void {
    this.requests.push({ ...request, children: [] });
  }

  /** Only the error's code is kept, since its message may quote a record or a path. */
  finish(command: string, exitCode: number, error: { code: string; subcode?: string } | null): Span {
    const attributes = {
      "b2g.command": command,
      "process.exit.code": exitCode,
      ...(error && { "error.type": error.subcode ?? error.code }),
    };
    return {
      name: `b2g ${command}`,
      start: this.start,
      end: this.now().getTime(),
      isError: error !== null,
      attributes,
      children: this.steps,
    };
  }
}
