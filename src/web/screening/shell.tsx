import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Help } from "./help.js";
import { useSession } from "./state/session.js";
import { canStore } from "./state/storage.js";

/** `render` gets what follows the slash in an address such as `#list/ID`. */
export type Tab = { id: string; label: string; render(detail?: string): VNode };

/** `status` goes in the header, and `notices` below it. Without `onChangeName`, the name is fixed. */
type Props = { title: string; tabs: Tab[]; status: VNode; notices?: ComponentChildren; onChangeName?(): void };

const hash = signal(location.hash);
addEventListener("hashchange", () => (hash.value = location.hash));

/** The header and the view that the address names. */
export function Shell({ title, tabs, status, notices, onChangeName }: Props): VNode {
  const { name, log } = useSession();
  const [id, detail] = hash.value.slice(1).split("/");
  const current = tabs.find((tab) => tab.id === id) ?? tabs[0];
  const isAtRisk = !canStore.value && log.unsaved.value.length > 0;
  useEffect(() => {
    window.onbeforeunload = isAtRisk ? (event) => event.preventDefault() : null;
  }, [isAtRisk]);
  return (
    <>
      <header>
        <h1 dir="auto">{title}</h1>
        <nav aria-label="Views">
          {tabs.map((tab) => (
            <a key={tab.id} href={`#${tab.id}`} aria-current={tab === current ? "page" : undefined}>
              {tab.label}
            </a>
          ))}
        </nav>
        <div class="account">
          {status}
          <Help />
          {onChangeName ? (
            <button type="button" class="link" title="Screen under another name" onClick={onChangeName}>
              {name}
            </button>
          ) : (
            <bdi>{name}</bdi>
          )}
        </div>
      </header>
      <main>
        <div class="notices" role="alert">
          {!canStore.value && (
            <p>This browser is not keeping your work. What is unsaved will be lost if you close the page.</p>
          )}
          {notices}
        </div>
        <div key={current.id} class="view">
          {current.render(detail && decodeURIComponent(detail))}
        </div>
      </main>
    </>
  );
}
