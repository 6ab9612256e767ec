import type { ComponentChildren, VNode } from "preact";

/** Fills a view that has nothing else to show. */
export const Placeholder = ({ title, children }: { title: string; children?: ComponentChildren }): VNode => (
  <div class="placeholder" role="status">
    <h2>{title}</h2>
    {children}
  </div>
);

/** Stands in for data that has not arrived, and says why if it failed to. */
export function Waiting({ problem, reload }: { problem?: string; reload?(): void }): VNode {
  if (!problem) return <Placeholder title="Loading…" />;
  return (
    <Placeholder title="This could not be loaded">
      <p>{problem}</p>
      {reload && (
        <button type="button" onClick={reload}>
          Try again
        </button>
      )}
    </Placeholder>
  );
}
