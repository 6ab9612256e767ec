// Keeps what the map page shows in its address, so that Back, Forward, a reload and a copied link all restore it.

const KEYS = ["network", "colour", "search", "cluster", "node", "all"] as const;

/** `network` is the map's title and `node` a node's id. A node's details hide the list of a search or cluster. */
export type View = Partial<Record<(typeof KEYS)[number], string>>;

/** What the browser keeps with each entry of its history. `from` names the view before, for the panel's Back button. */
type Entry = { from?: string; scrollTop?: number };

export function readView(): View {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, parameters.get(key) ?? undefined]));
}

export const readEntry = (): Entry => history.state ?? {};

const formatHash = (view: View): string =>
  `#${new URLSearchParams(KEYS.flatMap((key) => (view[key] ? [[key, view[key]]] : [])))}`;

export const replaceView = (view: View): void => history.replaceState(readEntry(), "", formatHash(view));

/** Adds a view to the history. `left` describes the panel that is being left. */
export function pushView(view: View, left: { name: string; scrollTop: number }): void {
  if (formatHash(view) === formatHash(readView())) return;
  history.replaceState({ ...readEntry(), scrollTop: left.scrollTop }, "");
  history.pushState({ from: left.name }, "", formatHash(view));
}
