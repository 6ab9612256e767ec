// Links a report to the other reports of its study.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { PagePaper, PaperBatch } from "../../../service/screening/page/ports.js";
import { Dialog } from "../dialog.js";
import { formatTitle } from "../labels.js";
import { read } from "../state/api.js";
import { useSession } from "../state/session.js";
import { useCommand } from "../state/use-command.js";
import { useLoad } from "../state/use-load.js";

type Report = Pick<PagePaper, "id" | "title" | "year">;
export type SuggestedStudy = { reason: string; reports: Report[] };

const MOST_FOUND = 8;
const TYPING_MS = 250;

const formatReport = (report: Report): string => formatTitle(report) + (report.year ? ` (${report.year})` : "");

function ReportSearch({ paper, onChoose }: { paper: PagePaper; onChoose(id: string): void }): VNode {
  const session = useSession();
  const [search, setSearch] = useState("");
  const query = { stage: "fulltext", search, filter: "all", tag: "", offset: 0, limit: MOST_FOUND } as const;
  const { data, problem } = useLoad(() => session.loadList(query), search, TYPING_MS);
  return (
    <>
      <input
        type="search"
        aria-label="Title, author or DOI"
        placeholder="Title, author or DOI"
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="choices">
        {data?.papers
          .filter(({ id }) => id !== paper.id)
          .map((other) => (
            <button key={other.id} type="button" onClick={() => onChoose(other.id)}>
              <bdi>{formatReport(other)}</bdi>
            </button>
          ))}
      </div>
      <p class="faint" role="status">
        {problem ??
          (data && data.count > MOST_FOUND && `The first ${MOST_FOUND} of ${data.count}. Type to narrow them.`)}
      </p>
    </>
  );
}

export function StudyLinks({ paper, suggestions }: { paper: PagePaper; suggestions: SuggestedStudy[] }): VNode {
  const [isSearching, setSearching] = useState(false);
  const [changes, setChanges] = useState(0);
  const command = useCommand(() => setChanges(changes + 1));
  const { data } = useLoad(async () => changes > 0 && read<PaperBatch>("page papers", { ids: [paper.id] }), changes);
  const { study } = data ? data.papers[0] : paper;
  function link(...others: string[]): void {
    setSearching(false);
    command.run("curate link", { ids: [paper.id, ...others] });
  }
  const suggested = study ? [] : suggestions.filter(({ reports }) => reports.some(({ id }) => id === paper.id));
  return (
    <section>
      <h3>Study</h3>
      {study && (
        <p>
          A report of <bdi>{study}</bdi>.{" "}
          <button type="button" class="link" onClick={() => command.run("curate unlink", { ids: [paper.id] })}>
            Unlink
          </button>
        </p>
      )}
      {suggested.map(({ reason, reports }) => {
        const others = reports.filter(({ id }) => id !== paper.id);
        return (
          <p key={reason}>
            May be one study with <bdi>{others.map(formatReport).join("; ")}</bdi>: {reason}{" "}
            <button type="button" class="link" onClick={() => link(...others.map(({ id }) => id))}>
              Link them
            </button>
          </p>
        );
      })}
      <button type="button" class="link" onClick={() => setSearching(true)}>
        Link to another report…
      </button>
      <p class="problem" role="status">
        {command.message}
      </p>
      {isSearching && (
        <Dialog title="Which report is of the same study?" onClose={() => setSearching(false)}>
          <ReportSearch paper={paper} onChoose={link} />
        </Dialog>
      )}
    </section>
  );
}
