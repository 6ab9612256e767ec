// The entry point of the page that `b2g curate serve` serves.
import type { VNode } from "preact";
import type { PagePaper } from "../../service/screening/page/ports.js";
import { StudyLinks, type SuggestedStudy } from "./paper/study-links.js";
import { SaveNotices, SaveStatus } from "./save-status.js";
import { Shell, type Tab } from "./shell.js";
import { readSetup, start } from "./start.js";
import { read } from "./state/api.js";
import { PaperQueue } from "./state/paper-queue.js";
import { Sender } from "./state/sender.js";
import { createSession, type Session, SessionContext } from "./state/session.js";
import { useLoad } from "./state/use-load.js";
import { ConflictsView } from "./views/conflicts-view.js";
import { DuplicatesView } from "./views/duplicates-view.js";
import { ListView } from "./views/list-view.js";
import { ProgressView } from "./views/progress-view.js";
import { QueueView } from "./views/queue-view.js";

const WHEN_DONE = "Your maybes are in the list. Conflicts and Progress show what is left for the team.";

function FullTextView({ queue }: { queue: PaperQueue }): VNode {
  const { data } = useLoad(() => read<{ suggested: SuggestedStudy[] }>("read studies"), queue);
  const renderLinks = (paper: PagePaper): VNode => <StudyLinks paper={paper} suggestions={data?.suggested ?? []} />;
  return <QueueView queue={queue} whenDone={WHEN_DONE} renderExtra={renderLinks} />;
}

function listTabs(session: Session): Tab[] {
  const [abstracts, fullTexts] = [new PaperQueue(session, "screening"), new PaperQueue(session, "fulltext")];
  const renderLinks = (paper: PagePaper): VNode => <StudyLinks paper={paper} suggestions={[]} />;
  return [
    { id: "screen", label: "Screen", render: () => <QueueView queue={abstracts} whenDone={WHEN_DONE} /> },
    { id: "fulltext", label: "Full text", render: () => <FullTextView queue={fullTexts} /> },
    {
      id: "list",
      label: "List",
      render: (id) => <ListView stages={["screening", "fulltext"]} openId={id} renderExtra={renderLinks} />,
    },
    { id: "conflicts", label: "Conflicts", render: () => <ConflictsView /> },
    { id: "duplicates", label: "Duplicates", render: () => <DuplicatesView /> },
    { id: "progress", label: "Progress", render: () => <ProgressView /> },
  ];
}

const setup = readSetup();
start(setup, (by, changeName) => {
  const session = createSession(setup.id, by, () => ({
    loadQueue: (stage, limit) => read("page queue", { by, stage, limit }),
    loadList: (query) => read("page list", { by, ...query }),
  }));
  const notices = <SaveNotices sender={new Sender(session.log, by)} />;
  return (
    <SessionContext.Provider value={session}>
      <Shell
        title={setup.title}
        tabs={listTabs(session)}
        status={<SaveStatus />}
        notices={notices}
        onChangeName={changeName}
      />
    </SessionContext.Provider>
  );
});
