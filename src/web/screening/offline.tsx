// The entry point of the page that `b2g curate dump --format html` writes.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { fold, formatNumber } from "../../domain/common/text.js";
import type { OfflineSetup } from "../../service/screening/page/ports.js";
import { h } from "../common/dom.js";
import { Shell, type Tab } from "./shell.js";
import { readSetup, start } from "./start.js";
import { createOfflineSource, formatSheet } from "./state/offline-source.js";
import { PaperQueue } from "./state/paper-queue.js";
import { createSession, SessionContext, useSession } from "./state/session.js";
import { readStored, store } from "./state/storage.js";
import { ListView } from "./views/list-view.js";
import { QueueView } from "./views/queue-view.js";

const WHEN_DONE = "Choose “Save sheet”, and send that file back to whoever gave you this page.";

const setup = readSetup<OfflineSetup>();

/** The button that downloads the sheet, and how many changes were made since it last did. */
function SaveSheet(): VNode {
  const { name, prefix, log } = useSession();
  const key = `${prefix}saved-up-to`;
  const [savedUpTo, setSavedUpTo] = useState(Number(readStored(key) ?? 0));
  const changes = log.unsaved.value;
  const newer = changes.filter(({ number }) => number > savedUpTo).length;
  function save(): void {
    const href = URL.createObjectURL(new Blob([formatSheet(setup, log, name)], { type: "text/csv" }));
    h("a", { href, download: `${fold(`${setup.title} ${setup.stage} ${name}`).replaceAll(" ", "-")}.csv` }).click();
    const { number } = changes[changes.length - 1];
    store(key, String(number));
    setSavedUpTo(number);
  }
  return (
    <>
      {changes.length > 0 && (
        <span class={newer > 0 ? "save unsaved" : "save"}>
          {newer > 0 ? `${formatNumber(newer)} not in a sheet` : "Sheet saved"}
        </span>
      )}
      <button type="button" disabled={changes.length === 0} onClick={save}>
        Save sheet
      </button>
    </>
  );
}

start(setup, (name, changeName) => {
  const session = createSession(setup.id, name, (log) => createOfflineSource(setup, log));
  const queue = new PaperQueue(session, setup.stage);
  const tabs: Tab[] = [
    {
      id: "screen",
      label: setup.stage === "fulltext" ? "Full text" : "Screen",
      render: () => <QueueView queue={queue} whenDone={WHEN_DONE} />,
    },
    { id: "list", label: "List", render: (id) => <ListView stages={[setup.stage]} openId={id} /> },
  ];
  return (
    <SessionContext.Provider value={session}>
      <Shell title={setup.title} tabs={tabs} status={<SaveSheet />} onChangeName={changeName} />
    </SessionContext.Provider>
  );
});
