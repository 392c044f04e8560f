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

test("a refused change is written later, and leaves the next entry its section", async ({
  page,
  open,
}) => {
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
  expect(await hashLater()).toBe("#a=8&view=speed");
});

const go = (page, name) => page.getByRole("link", { name }).click();
const kept = (page) => page.getByRole("list", { name: "Earlier lines" }).getByRole("listitem");

for (const [how, goBack] of Object.entries({
  Back: (page) => page.goBack(),
  "Back and a reload": (page) => page.goBack().then(() => page.reload()),
  // Firefox ends such a jump at the entry that was left, even on a page with no script.
  "a jump back from another page @chromium": async (page) => {
    await page.goto("about:blank");
    await page.evaluate(() => void setTimeout(() => history.go(-2)));
  },
})) {
  test(`a section's link returns to its latest work after ${how}`, async ({ page, open }) => {
    await open({ view: "tables", position: "2 3" });
    await go(page, "Calculator");
    await field(page, "Expression").fill("x = 6*13");
    await page.keyboard.press("Enter");
    await goBack(page);
    await expect(page.getByRole("heading", { name: "Tables" })).toBeVisible();
    await go(page, "Play");
    await button(page, "Take 2 from heap 1, leaving 0").click();
    await expect(record(page)).toHaveCount(2);
    await goBack(page);
    await expect(page.getByRole("heading", { name: "Tables" })).toBeVisible();
    await go(page, "Calculator");
    await expect(kept(page)).toContainText(["x = 6*13"]);
    await go(page, "Play");
    await expect(record(page)).toHaveCount(2);
  });
}

test("a reload that overtakes a change of the address keeps the work", async ({ page, open }) => {
  await open({ view: "tables" });
  const old = page.url();
  await go(page, "Calculator");
  await field(page, "Expression").fill("x = 6*13");
  await page.keyboard.press("Enter");
  await page.goBack();
  await expect(page).toHaveURL(/line=.*view=tables/);
  await page.evaluate((old) => history.replaceState(null, "", old), old);
  await page.reload();
  await go(page, "Calculator");
  await expect(kept(page)).toContainText(["x = 6*13"]);
});

test("a pasted address brings its own work, and Back returns to the old", async ({
  page,
  open,
}) => {
  await open({ line: "x = 3" });
  await open({ a: "9" });
  await expect(field(page, "First nimber, a")).toHaveValue("9");
  await expect(kept(page)).toHaveCount(0);
  await page.goBack();
  await expect(field(page, "First nimber, a")).toHaveValue("6");
  await expect(kept(page)).toHaveCount(1);
});

// The larger is past the tab's storage too.
for (const megabytes of [3, 6]) {
  test(`work of ${megabytes} MB survives a reload, and says that no link holds it`, async ({
    page,
    open,
  }) => {
    await open();
    // In one step, since the browser takes long to lay out such a field.
    await field(page, "Expression").evaluate(async (input, length) => {
      input.value = `${" ".repeat(length)}7`;
      await input.dispatchEvent(new Event("input"));
      input.form.requestSubmit();
    }, megabytes * 1e6);
    await expect(page.getByText("too long for a link")).toBeInViewport();
    await go(page, "Tables");
    await page.reload();
    await go(page, "Calculator");
    await expect(kept(page)).toHaveCount(1);
  });
}
