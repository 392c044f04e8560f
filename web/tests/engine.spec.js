// The download of the engine, from a host that misbehaves.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";

import { test as base, expect } from "./fixtures.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const MODULE = "nimfield_bg.wasm";
const HTML = "\n<!doctype html><title>Sign in</title>";

const test = base.extend({
  /** Lets browsers cache all that it sends. A function in `answers` sends its file instead. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  host: async ({}, use) => {
    const host = { answers: {} };
    const server = createServer(({ url }, response) => {
      const name = url.slice(1) || "index.html";
      const bytes = readFileSync(new URL(`../dist/${name}`, import.meta.url));
      response.setHeader("Cache-Control", "max-age=3600");
      response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
      if (name in host.answers) host.answers[name](response, bytes);
      else response.end(bytes);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    host.address = `http://127.0.0.1:${server.address().port}/#expression=6*13`;
    await use(host);
    server.close().closeAllConnections();
  },
});

/** Makes the page's long timers ten times as quick. */
function hurry() {
  const { setTimeout } = window;
  window.setTimeout = (call, delay, ...values) =>
    setTimeout(call, delay >= 10_000 ? delay / 10 : delay, ...values);
}

const half = (bytes) => bytes.subarray(0, bytes.length >> 1);

for (const [fault, name, answer, message] of [
  ["never begins", "worker.js", () => {}, "engine hangs"],
  ["stops halfway", MODULE, (response, bytes) => response.write(half(bytes)), "engine hangs"],
  ["gives HTML for the script", "worker.js", (response) => response.end(HTML), "A web page came"],
  ["gives HTML for the module", MODULE, (response) => response.end(HTML), "A web page came"],
  ["is not found", MODULE, (response) => response.writeHead(404).end(HTML), "answered 404"],
  ["is empty", "worker.js", (response) => response.end(), "an empty file"],
  ["is cut short", MODULE, (response, bytes) => response.end(half(bytes)), "is damaged"],
]) {
  test(`a download that ${fault} is named, and Start again fetches it again`, async ({
    page,
    host,
  }) => {
    if (message === "engine hangs") await page.addInitScript(hurry);
    host.answers[name] = answer;
    await page.goto(host.address);
    const section = page.getByRole("region", { name: "Any expression" });
    await expect(section).toContainText(message);
    host.answers = {};
    await section.getByRole("button", { name: "Start again" }).click();
    await expect(page.getByLabel("Value")).toHaveText("15");
  });
}

test("a download that is slow, but keeps coming, is waited for", async ({ page, host }) => {
  await page.addInitScript(hurry);
  host.answers[MODULE] = async (response, bytes) => {
    const step = Math.ceil(bytes.length / 20);
    for (let at = 0; at < bytes.length; at += step) {
      response.write(bytes.subarray(at, at + step));
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
    response.end();
  };
  await page.goto(host.address);
  await expect(page.getByLabel("Value")).toHaveText("15");
});
