import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCount, formatNumber } from "../../../domain/common/text.js";
import type { Stage } from "../../../domain/records/decision.js";
import type { ListQuery, OwnVote, PagePaper } from "../../../service/screening/page/ports.js";
import { describeVote, formatAuthors, formatSource, formatTitle } from "../labels.js";
import { PaperScreen } from "../paper/paper-screen.js";
import { changeVote } from "../state/changes.js";
import { useSession } from "../state/session.js";
import { useKeys } from "../state/use-keys.js";
import { useLoad } from "../state/use-load.js";
import { ListFilters } from "./list-filters.js";
import { Waiting } from "./placeholder.js";

/** `openId` is the paper that the address names. */
type Props = { stages: Stage[]; openId?: string; renderExtra?(paper: PagePaper): VNode };

const PAGE_SIZE = 50;
const TYPING_MS = 200;

function VoteBadge({ paper: { vote, isClosed } }: { paper: PagePaper }): VNode {
  if (vote) return <span class={`badge ${vote.choice}`}>{describeVote(vote)}</span>;
  return <span class="badge">{isClosed ? "No vote needed" : "Waiting for you"}</span>;
}

const Row = ({ paper }: { paper: PagePaper }): VNode => (
  <li>
    <div>
      <a id={`row-${paper.id}`} href={`#list/${encodeURIComponent(paper.id)}`} dir="auto">
        {formatTitle(paper)}
      </a>
      <p class="faint" dir="auto">
        {[formatAuthors(paper.authors, 2), formatSource(paper)].filter(Boolean).join(" · ")}
      </p>
      {paper.vote?.note && (
        <p class="note" dir="auto">
          {paper.vote.note}
        </p>
      )}
    </div>
    <div class="tags">
      {paper.tags.map((tag) => (
        <bdi key={tag} class="badge">
          {tag}
        </bdi>
      ))}
      <VoteBadge paper={paper} />
    </div>
  </li>
);

/** The papers at a stage, latest vote first. Opening one lets the screener change their vote. */
export function ListView({ stages, openId, renderExtra }: Props): VNode {
  const session = useSession();
  const [query, setQuery] = useState<ListQuery>({
    stage: stages[0],
    search: "",
    filter: "all",
    tag: "",
    offset: 0,
    limit: PAGE_SIZE,
  });
  const list = useLoad(async () => ({ ...query, ...(await session.loadList(query)) }), query, TYPING_MS);
  const { data, loadedAt } = list;
  const papers = data?.papers.map((paper) => session.log.apply({ paper, loadedAt }, data.stage)) ?? [];
  const open = papers.find(({ id }) => id === openId);
  const close = (): void => location.assign("#list");
  useKeys(open ? { escape: close } : { "/": () => document.getElementById("search")?.focus() });

  // The keyboard focus follows the screener into a paper, and back to its row.
  const lastOpened = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    (openId
      ? document.querySelector<HTMLElement>(".paper h2")
      : document.getElementById(`row-${lastOpened.current}`)
    )?.focus();
    lastOpened.current = openId;
  }, [openId]);

  if (data && open) {
    const setVote = (vote: OwnVote | null): void => {
      session.log.add(changeVote(open, data.stage, vote));
      close();
    };
    return (
      <PaperScreen
        paper={open}
        stage={data.stage}
        protocol={data.protocol}
        onVote={setVote}
        lead={
          <div class="lead">
            <a href="#list">← Back to the list</a>
            <VoteBadge paper={open} />
          </div>
        }
        extra={data.stage === "fulltext" && renderExtra?.(open)}
        footer={
          open.vote && (
            <button type="button" onClick={() => setVote(null)}>
              Take back my vote
            </button>
          )
        }
      />
    );
  }
  const turnPage = (offset: number) => (): void => {
    setQuery({ ...query, offset });
    scrollTo(0, 0);
  };
  const isPaged = data && data.count > PAGE_SIZE;
  return (
    <div class="page">
      <h2 class="unseen">List of papers</h2>
      <ListFilters
        query={query}
        stages={stages}
        tags={data?.tags ?? []}
        onChange={(change) => setQuery({ ...query, ...change, offset: 0 })}
      />
      {data && !list.problem ? (
        <>
          <p class="faint" role="status">
            {isPaged && `${formatNumber(data.offset + 1)}–${formatNumber(data.offset + papers.length)} of `}
            {formatCount(data.count, "paper")}
          </p>
          <ul class="rows">
            {papers.map((paper) => (
              <Row key={paper.id} paper={paper} />
            ))}
          </ul>
        </>
      ) : (
        <Waiting {...list} />
      )}
      {isPaged && (
        <div class="row">
          <button type="button" disabled={data.offset === 0} onClick={turnPage(data.offset - PAGE_SIZE)}>
            Previous
          </button>
          <button
            type="button"
            disabled={data.offset + PAGE_SIZE >= data.count}
            onClick={turnPage(data.offset + PAGE_SIZE)}
          >
            Next
          </button>
        </div>
      )}
    </div>
  );
}
