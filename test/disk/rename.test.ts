// The errors are those that Node documents for Windows. They are simulated, as is the platform.
import { renameSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { renamePath } from "../../src/disk/rename.js";

vi.mock("node:fs", () => ({ renameSync: vi.fn() }));
afterEach(() => vi.restoreAllMocks());

/** Makes renames fail with each of `codes` in turn, and then succeed. */
function failWith(platform, codes) {
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  renameSync.mockReset().mockImplementation(() => {
    const code = codes.shift();
    if (code) throw Object.assign(new Error(code), { code });
  });
}

test("on Windows, a rename is tried again while the file is in use", () => {
  failWith("win32", ["EPERM", "EBUSY", "EACCES"]);
  renamePath("a", "b");
  expect(renameSync.mock.calls).toEqual(Array(4).fill(["a", "b"]));
});

test.each([
  ["win32", Array(100).fill("EBUSY")],
  ["win32", ["ENOENT"]],
  ["linux", ["EACCES"]],
])("on %s, an error that will not pass is thrown (%#)", (platform, codes) => {
  failWith(platform, [...codes]);
  expect(() => renamePath("a", "b")).toThrow(codes[0]);
});
