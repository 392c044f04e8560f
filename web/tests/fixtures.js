import { fileURLToPath } from "node:url";

import { test as base, expect } from "@playwright/test";
import { context } from "esbuild";

/** Serves a folder's files on a free port, as any static host would. */
export async function serving(servedir, use) {
  const server = await context({});
  const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
  try {
    await use(`http://127.0.0.1:${port}`);
  } finally {
    await server.dispose();
  }
}

export const test = base.extend({
  // The page is below the root, so that an absolute path in it would fail.
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
    ({}, use) =>
      serving(fileURLToPath(new URL("..", import.meta.url)), (origin) => use(`${origin}/dist/`)),
    { scope: "worker" },
  ],

  /** Opens the page with some state. Any error, or request to another host, fails the test. */
  open: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const own = [site, `blob:${new URL(site).origin}/`];
    page.context().on("request", (request) => {
      if (!own.some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    await use((state = {}) => page.goto(`${site}#${new URLSearchParams(state)}`));
    expect(faults).toEqual([]);
  },
});

export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const record = (page) =>
  page.getByRole("list", { name: "Moves so far" }).getByRole("listitem");

/** Keeps requests from the workers until the returned function is called, so any job can be slow. */
export async function holdJobs(page) {
  const release = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const held = [];
    Worker.prototype.postMessage = function (request) {
      // A worker's first message is the compiled module, which is no job.
      if (request instanceof ArrayBuffer) postMessage.call(this, request);
      else held.push([this, request]);
    };
    return () => {
      Worker.prototype.postMessage = postMessage;
      for (const [worker, request] of held) worker.postMessage(request);
    };
  });
  return () => release.evaluate((call) => call());
}

export { expect };
