// Starts the page, after asking for the screener's name if it is not known.
import { render, type VNode } from "preact";
import type { PageSetup } from "../../service/screening/page/ports.js";
import { byId } from "../common/dom.js";
import { readStored, store } from "./state/storage.js";

export const readSetup = <Setup extends PageSetup>(): Setup => JSON.parse(byId("data").textContent ?? "");

function NameForm({ title, onSubmit }: { title: string; onSubmit(name: string): void }): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit(byId<HTMLInputElement>("name").value.trim());
  }
  return (
    <main class="placeholder">
      <h1 dir="auto">{title}</h1>
      <form class="field" onSubmit={submit}>
        <label for="name">Your name</label>
        <input id="name" required pattern=".*\S.*" maxLength={100} autocomplete="name" />
        <p class="faint">Your votes are recorded under it, so use the same one each time.</p>
        <button type="submit" class="accepted">
          Start screening
        </button>
      </form>
    </main>
  );
}

/** `createApp` gets the function that changes the name, unless the name was fixed by `--by` or `--for`. */
export function start({ id, title, by }: PageSetup, createApp: (name: string, changeName?: () => void) => VNode): void {
  const key = `b2g:${id}:name`;
  function changeName(): void {
    store(key, "");
    location.reload();
  }
  function open(name: string): void {
    if (!by) store(key, name);
    render(createApp(name, by ? undefined : changeName), byId("app"));
  }
  const name = by ?? readStored(key);
  if (name) open(name);
  else {
    render(<NameForm title={title} onSubmit={open} />, byId("app"));
    byId("name").focus();
  }
}
