type AsyncMethods<Port> = { [Name in keyof Port]: (...args: never[]) => Promise<unknown> };

/** Loads an adapter at its first call, so that a command pays start-up time only for what it uses. */
export function lazy<Port extends AsyncMethods<Port>>(load: () => Promise<Port>): Port {
  let adapter: Promise<Port> | undefined;
  return new Proxy({} as Port, {
    get:
      (_, method) =>
      async (...args: never[]) => {
        adapter ??= load();
        return (await adapter)[method as keyof Port](...args);
      },
  });
}
