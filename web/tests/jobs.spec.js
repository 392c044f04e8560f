import { button, expect, field, holdJobs, test } from "./fixtures.js";

test("a slow job takes away the old answer or error, and keeps the focus", async ({
  page,
  open,
}) => {
  await open({ a: "1/0", expression: "6*13" });
  const value = page.getByLabel("Value");
  await expect(value).toHaveText("15");
  await expect(page.locator(".mistake")).toBeVisible();
  const release = await holdJobs(page);
  await field(page, "First nimber, a").fill("2");
  await expect(page.locator(".mistake")).toBeHidden();
  await field(page, "Expression").fill("4*4");
  await expect(value).toBeEmpty();

  const progress = page.getByRole("region", { name: "Any expression" }).locator(".progress");
  await progress.getByRole("button", { name: "Cancel" }).press("Enter");
  await expect(button(page, "Start again")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(progress.getByRole("button", { name: "Cancel" })).toBeFocused();
  await expect(value).toBeEmpty();
  await release();
  await expect(value).toHaveText("6");
  await expect(progress).toBeFocused();
});

for (const [state, name, text, drawn, doing] of [
  [{ view: "tables", size: 256 }, "Size", "512", "canvas", "Drawing…"],
  [{ view: "play" }, "Position", "7 8", ".grid", "Setting up…"],
]) {
  test(`a slow job in ${state.view} fades the old picture, and says so on the screen`, async ({
    page,
    open,
  }) => {
    await page.setViewportSize({ width: 390, height: 600 });
    await open(state);
    await expect(page.locator(drawn)).toBeVisible();
    const release = await holdJobs(page);
    await field(page, name).fill(text);
    const faded = page.locator("[aria-busy=true]", { has: page.locator(drawn) });
    await expect(faded).toHaveCSS("opacity", "0.25");
    await expect(page.getByText(doing)).toBeInViewport({ ratio: 1 });
    await release();
    await expect(faded).toHaveCount(0);
  });
}

test("once loaded, the page starts new workers with no network", async ({ page, site }) => {
  // Not through `open`: Chromium asks for the icon at each change of address, and logs the failure.
  await page.goto(`${site}#view=play&game=cram&position=7x7`);
  await button(page, "Hint").waitFor();
  await page.context().setOffline(true);
  await button(page, "Hint").click();
  await button(page, "Cancel").click();
  await expect.poll(() => page.workers().length).toBe(0);
  await page.getByRole("link", { name: "Calculator" }).click();
  await expect(page.getByLabel("Nim product")).toHaveText("15");
});

test("a failed download is named, and can be tried again", async ({ page, site }) => {
  await page.route("**/worker.js", (route) => route.abort());
  await page.goto(site);
  const section = page.getByRole("region", { name: "Any expression" });
  await expect(section).toContainText("The engine could not be downloaded");
  await expect(section.locator(".result")).toHaveText("");
  await page.unrouteAll();
  await section.getByRole("button", { name: "Start again" }).click();
  await expect(page.getByLabel("Value")).toContainText("[w^2+w+3]");
});

test("a double click on Cancel does not start the job again @chromium", async ({ page, open }) => {
  await open({ expression: "6*13" });
  await expect(page.getByLabel("Value")).toHaveText("15");
  await holdJobs(page);
  await field(page, "Expression").fill("4*4");
  await button(page, "Cancel").dblclick({ delay: 60 });
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await button(page, "Start again").dblclick({ delay: 60 });
  await expect(page.getByText("Computing…")).toBeVisible();
});

test("the race's results stay while another section is shown", async ({ page, open }) => {
  await open({ view: "speed" });
  await button(page, "Start the race").click();
  await page.locator(".heat").first().waitFor();
  await page.getByRole("link", { name: "Calculator" }).click();
  await page.getByRole("link", { name: "Speed" }).click();
  await expect(page.locator(".heat").first()).toBeVisible();
});
