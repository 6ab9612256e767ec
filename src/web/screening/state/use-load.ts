import { useEffect, useState } from "preact/hooks";
import { getErrorMessage } from "../../../domain/common/errors.js";

/** `loadedAt` is the value of `performance.now()` when `data` was asked for. */
export type Loading<Data> = { data?: Data; loadedAt: number; problem?: string; reload(): void };

/** Loads data, and again whenever `key` changes. The old data stays on show until the new arrives. */
export function useLoad<Data>(load: () => Promise<Data>, key: unknown, delayMs = 0): Loading<Data> {
  const [state, setState] = useState<Omit<Loading<Data>, "reload">>({ loadedAt: 0 });
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(() => {
      const loadedAt = performance.now();
      load().then(
        (data) => isCurrent && setState({ data, loadedAt }),
        (error) => isCurrent && setState((old) => ({ ...old, problem: getErrorMessage(error) })),
      );
    }, delayMs);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [key, reloads]);
  return { ...state, reload: () => setReloads((count) => count + 1) };
}
