import { button, expect, field, record, test } from "./fixtures.js";

test("sections keep one another's state, and the back button works", async ({ page, open }) => {
  await open();
  await page.getByLabel("First nimber").fill("13");
  await page.getByRole("link", { name: "Tables" }).click();
  await expect(page.getByRole("heading", { name: "Tables" })).toBeVisible();
  expect(page.url()).toContain("a=13");
  await page.goBack();
  await expect(page.getByLabel("Nim sum")).toHaveText("0");
});

/** Runs the timers at the worst moment: the address has changed, and hashchange has not yet come. */
function runTimersAfterEachStep() {
  const timers = new Map();
  for (const kind of ["Timeout", "Interval"]) {
    const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
    window[`set${kind}`] = (call, delay, ...values) => {
      const id = set(call, delay, ...values);
      if (delay >= 1000) timers.set(id, () => call(...values));
      return id;
    };
    window[`clear${kind}`] = (id) => {
      timers.delete(id);
      clear(id);
    };
  }
  addEventListener("hashchange", () => [...timers.values()].forEach((call) => call()));
}

test("no timer undoes Back or Forward", async ({ page, open }) => {
  await page.addInitScript(runTimersAfterEachStep);
  await open({ position: "2 3" });
  await page.getByRole("link", { name: "Play" }).click();
  await button(page, "Take 2 from heap 1, leaving 0").click();
  await expect(record(page)).toHaveCount(2);
  await page.goBack();
  await expect(page.getByLabel("Nim product")).toHaveText("15");
  await page.goForward();
  await expect(record(page)).toHaveCount(2);
});

test("a refused change is written later, and only to its own entry", async ({ page, open }) => {
  await page.clock.install();
  await open({ view: "speed" });
  await page.getByRole("link", { name: "Calculator" }).click();
  const typeRefused = async (text) => {
    await page.evaluate(() => void (history.replaceState = () => {}));
    await field(page, "First nimber, a").fill(text);
    await expect(field(page, "First nimber, a")).toHaveValue(text);
  };
  const hashLater = async () => {
    await page.evaluate(() => delete history.replaceState);
    await page.clock.runFor(2000);
    return page.evaluate(() => location.hash);
  };
  await typeRefused("7");
  expect(await hashLater()).toBe("#view=calculator&a=7");
  await typeRefused("8");
  await page.goBack();
  expect(await hashLater()).toBe("#view=speed");
});
