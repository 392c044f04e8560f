import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

/** The program that an environment variable names, or else Debian's. */
function find(variable, program) {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (path) return path;
  throw new Error(
    `${program} is missing; install it with \`apt-get install ${program}\`, or set ${variable}`,
  );
}

const chromium = () => ({
  name: "chromium",
  use: {
    launchOptions: {
      executablePath: find("CHROMIUM", "chromium"),
      args: ["--disable-background-networking"],
    },
  },
});

const firefox = () => ({
  name: "firefox",
  // It tests the package with bundlers, and not the page.
  testIgnore: "packed.spec.js",
  // Playwright cannot change the colour scheme of a stock Firefox.
  grepInvert: /\bin dark\b|@chromium/,
  use: {
    browserName: "firefox",
    // This channel drives a stock Firefox, over WebDriver BiDi. From 1.65, Playwright sends it
    // `emulation.setMediaFeaturesOverride`, which ESR 153 lacks, so package.json holds it at 1.64.
    channel: "moz-firefox",
    launchOptions: {
      executablePath: find("FIREFOX", "firefox-esr"),
      // The tests' servers have numeric addresses, and Firefox's own services have names.
      firefoxUserPrefs: {
        "network.dns.disabled": true,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": false,
      },
    },
  },
});

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  // The tests wait for results, and CI runs other checks beside them.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  projects: [process.env.IN_FIREFOX ? firefox() : chromium()].map((project) => ({
    ...project,
    outputDir: `../target/playwright/${project.name}`,
  })),
});
