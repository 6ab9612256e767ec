type AsyncMethods<Port> = { [Name in keyof Port]: (...args: never[]) => Promise<unknown> };

/** Wraps an adapter so that it is loaded when one of its methods is first called, which keeps start-up short. */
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
