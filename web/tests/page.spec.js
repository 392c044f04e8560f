import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, test } from "./fixtures.js";

const SCENES = {
  calculator: [{ a: "[3^200]", b: "[5^130]" }, ".columns"],
  numbers: [{ view: "tables" }, ".numbers"],
  picture: [{ view: "tables", size: 256 }, "canvas"],
  nim: [{ view: "play", moves: "1 1;3 1" }, ".grid"],
  cram: [{ view: "play", game: "cram", moves: "1,1 1,2;2,3 3,3" }, ".grid"],
  northcott: [{ view: "play", game: "northcott" }, ".grid"],
  hackenbush: [{ view: "play", game: "hackenbush" }, ".hackenbush"],
  speed: [{ view: "speed" }, "button"],
};

test("the whole folder is under 1 MB compressed", () => {
  const folder = new URL("../dist/", import.meta.url);
  const sizes = readdirSync(folder).map(
    (name) => gzipSync(readFileSync(new URL(name, folder))).length,
  );
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(1_000_000);
});

for (const [colorScheme, width, paper] of [
  ["light", 900, "rgb(253, 252, 248)"],
  ["dark", 360, "rgb(22, 24, 27)"],
]) {
  test(`in ${colorScheme} at ${width} pixels, every view fits and names its controls`, async ({
    page,
    open,
    browserName,
  }, info) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const [name, [state, awaited]] of Object.entries(SCENES)) {
      await page.goto("about:blank");
      await open(state);
      await expect(page.locator(awaited)).toBeVisible();
      await expect(page.locator("body")).toHaveCSS("background-color", paper);
      const overflow = (html) => html.scrollWidth - html.clientWidth;
      expect(await page.locator("html").evaluate(overflow), name).toBe(0);
      const roles = await page.locator("main").ariaSnapshot();
      expect(roles, name).not.toMatch(/- (button|textbox|radio|img|group)(?! ")/);
      expect(await page.locator("main").textContent(), name).not.toMatch(/`|--/);
      // In Firefox a screenshot adds an inline style, which the page's policy refuses.
      if (browserName === "firefox") continue;
      await page.screenshot({ path: info.outputPath(`${name}.png`), fullPage: true });
    }
  });
}

test("the race draws both back ends in every heat", async ({ page, open }) => {
  await open({ view: "speed" });
  await page.getByRole("button", { name: "Start the race" }).click();
  await expect(page.getByText("Racing…")).toBeVisible();
  for (const backend of ["simd128", "portable"]) {
    await expect(
      page.getByRole("row", { name: new RegExp(`^${backend} [\\d.,]+ [mb]illion`) }),
    ).toHaveCount(7);
  }
  await expect(page.getByText("Racing…")).toBeHidden();
});
