// The browser's local storage, which may be full or switched off.
import { signal } from "@preact/signals";

/** False once something could not be stored. The page then warns that closing it would lose work. */
export const canStore = signal(true);

function tryStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    canStore.value = false;
    return undefined;
  }
}

export const readStored = (key: string): string | undefined =>
  tryStorage((storage) => storage.getItem(key)) ?? undefined;

/** Stores a value, or removes the key if the value is empty. */
export const store = (key: string, value: string): void =>
  tryStorage((storage) => (value ? storage.setItem(key, value) : storage.removeItem(key)));

export const readAllStored = (prefix: string): string[] =>
  tryStorage((storage) => Object.keys(storage).flatMap((key) => (key.startsWith(prefix) ? storage[key] : []))) ?? [];
