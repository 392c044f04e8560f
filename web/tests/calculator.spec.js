import { button, expect, field, holdJobs, test } from "./fixtures.js";

test("the sum, its columns and the product follow the typing, and survive a reload", async ({
  page,
  open,
}) => {
  await open();
  await expect(page.getByLabel("Nim product")).toHaveText("15");
  await expect(
    page.getByRole("img", { name: "110 plus 1101 without carrying is 1011" }),
  ).toBeVisible();
  await page.getByLabel("First nimber").fill("18446744073709551616");
  await page.getByLabel("Second nimber").fill("");
  await page.getByLabel("Second nimber").pressSequentially("[2^64]");
  await page.reload();
  await expect(page.getByLabel("Nim sum")).toHaveText("0");
  await expect(page.getByLabel("Nim product")).toHaveText("27670116110564327424");
});

test("an operand in nim arithmetic says so", async ({ page, open }) => {
  await open({ a: "2³²", b: "[2^8]" });
  await expect(page.getByLabel("First nimber")).toHaveAccessibleDescription(
    /^In nim arithmetic that is 3\./,
  );
  await expect(page.getByLabel("Second nimber")).toHaveAccessibleDescription("That is 256.");
});

test("a very long product is shortened until it is asked for", async ({ page, open }) => {
  await open({ a: "[2^16384]", b: "[2^16384]" });
  await page.getByLabel("Nim product").getByRole("button", { name: "Show all" }).click();
  await expect(page.getByLabel("Nim product")).toHaveText(String(3n << 16383n));
  await expect(page.getByText("The lowest 256 of 16,385 columns")).toBeVisible();
});

test("operands and expressions may be transfinite", async ({ page, open }) => {
  await open({ a: "w", b: "w^2", expression: "[w^w]^5" });
  await expect(page.getByLabel("Nim product")).toHaveText("2");
  await expect(page.getByLabel("Value")).toHaveText("4");
});

test("an ordinal is typeset, beside the text that reads back", async ({ page, open }) => {
  const expression = "[w^(w^2*3+1)*5+w^w+w^12+7]";
  await open({ expression });
  const value = page.getByLabel("Value");
  await expect(value.locator("code")).toHaveText(expression);
  await expect(value.locator(".numeral")).toHaveJSProperty(
    "innerHTML",
    "ω<sup>ω<sup>2</sup>·3 + 1</sup>·5 + ω<sup>ω</sup> + ω<sup>12</sup> + 7",
  );
});

test("an error is marked at its place", async ({ page, open }) => {
  await open();
  const line = field(page, "Expression");
  await line.fill("ω ⊗ 1 / 0");
  await expect(page.locator("mark")).toHaveText("/");
  await expect(line).toHaveAccessibleDescription(/At character 7: division by zero/);
  await expect(line).toHaveAttribute("aria-invalid", "true");
});

const results = (page) => page.getByRole("list", { name: "Earlier lines" }).locator(".numeral");

async function keep(page, ...lines) {
  for (const line of lines) {
    await field(page, "Expression").fill(line);
    await page.keyboard.press("Enter");
  }
}

test("kept lines give variables and ans, after a cancel and a reload too", async ({
  page,
  open,
}) => {
  await open();
  await keep(page, "x = 6*13", "x + 1");
  await expect(results(page)).toHaveText(["15", "14"]);
  const release = await holdJobs(page);
  await field(page, "Expression").fill("ans");
  await button(page, "Cancel").click();
  await release();
  await field(page, "Expression").fill("ans + x");
  await expect(page.getByLabel("Value")).toHaveText("1");
  await page.reload();
  await expect(page.getByLabel("Value")).toHaveText("1");
  await button(page, "Remove line 2").click();
  await expect(page.getByLabel("Value")).toHaveText("0");
  await button(page, "Remove line 1").click();
  await expect(field(page, "Expression")).toHaveAccessibleDescription(/no last result/);
});

test("a line changes nothing until it is kept, and a wrong one is not kept", async ({
  page,
  open,
}) => {
  await open();
  await keep(page, "x = 8", "order(18)");
  const line = field(page, "Expression");
  for (const [text, outcome] of [
    ["x = x + 1", "9"],
    ["y = x + 2", "10"],
    ["x", "8"],
    ["[ans]", "255"],
    ["y", /At character 1: unknown name/],
    ["ans + 1", /ordinary integers/],
    ["w = 3", /reserved/],
    ["x = x = 3", /At character 7/],
    ["x = 1/0", /At character 6: division/],
  ]) {
    await line.fill(text);
    if (typeof outcome === "string") await expect(page.getByLabel("Value")).toHaveText(outcome);
    else await expect(line).toHaveAccessibleDescription(outcome);
  }
  await line.press("Enter");
  await expect(line).toHaveValue("x = 1/0");
  await expect(results(page)).toHaveText(["8", "255"]);
});

test("typed text stays text", async ({ page, open }) => {
  const markup = "<img src=x><b>1</b>";
  await open({ a: markup, line: markup, expression: markup });
  await expect(page.locator(".mistake code")).toHaveText([markup, markup, markup]);
  await expect(page.locator("img, b")).toHaveCount(0);
  await open({ view: "play", position: markup });
  await expect(field(page, "Position")).toHaveAccessibleDescription(/<img/);
  await expect(page.locator("img, b")).toHaveCount(0);
});

/**
 * Clicks twice on one spot, slowly enough for the page to answer the first click. In Firefox,
 * Playwright sends two single clicks instead, so the tests of double clicks are for Chromium.
 */
async function doubleClick(page, control) {
  await control.scrollIntoViewIfNeeded();
  const box = await control.boundingBox();
  const element = await control.elementHandle();
  await control.dblclick({ delay: 60 });
  expect(await element.boundingBox()).toEqual(box);
}

for (const width of [900, 360]) {
  test(`at ${width} pixels a double click acts once, and a removal can be undone @chromium`, async ({
    page,
    open,
  }, info) => {
    await page.setViewportSize({ width, height: 800 });
    await open();
    await keep(page, "x = 6*13", "7");
    await field(page, "Expression").fill("x + 1");
    await doubleClick(page, button(page, "Keep"));
    await expect(results(page)).toHaveText(["15", "7", "14"]);
    await doubleClick(page, button(page, "Remove line 2"));
    await expect(results(page)).toHaveText(["15", "14"]);
    await page.screenshot({ path: info.outputPath("removed.png"), fullPage: true });
    await doubleClick(page, button(page, "Remove all"));
    await expect(results(page)).toHaveCount(0);
    await button(page, "Put all back").click();
    await expect(results(page)).toHaveText(["15", "14"]);
    await page.reload();
    await button(page, "Undo removing line 2").click();
    await expect(results(page)).toHaveText(["15", "7", "14"]);
  });
}

test("a kept value is computed once, and no other line waits for it", async ({ page, open }) => {
  const slow = "n = log(3, [2^127+12345])";
  await open();
  await expect(page.getByLabel("Value")).not.toBeEmpty();
  const asked = await page.evaluateHandle((slow) => {
    const { postMessage } = Worker.prototype;
    const asked = { count: 0 };
    Worker.prototype.postMessage = function (request) {
      if (!JSON.stringify(request).includes(slow)) return postMessage.call(this, request);
      asked.count += 1;
      asked.release = () => postMessage.call(this, request);
    };
    return asked;
  }, slow);
  await field(page, "Expression").fill(slow);
  await button(page, "Cancel").waitFor();
  await keep(page, slow, "1+1");
  await expect(results(page)).toHaveText(["0"]);
  await asked.evaluate(({ release }) => release());
  await expect(results(page)).toHaveCount(2);

  const release = await holdJobs(page);
  await field(page, "Expression").fill("5*5");
  await button(page, "Cancel").click();
  await release();
  await page.getByRole("link", { name: "Speed" }).click();
  await page.getByRole("link", { name: "Calculator" }).click();
  await button(page, "Remove line 2").click();
  await field(page, "Expression").fill("[2^127+12345]^n");
  await expect(page.getByLabel("Value")).toHaveText("3");
  expect(await asked.evaluate(({ count }) => count)).toBe(1);
});

test("a kept order stays an ordinary integer, and mistakes keep their places", async ({
  page,
  open,
}) => {
  await open();
  await keep(page, "n = order(18)", "m = (n)");
  for (const [text, outcome] of [
    ["18^(m/3)", "2"],
    ["[n + m]", "510"],
    ["2^n + m", /At character 7: .*ordinary integers/],
    ["2^n + 2^m/0", /At character 10: division/],
    ["2^n +", /At the end/],
  ]) {
    await field(page, "Expression").fill(text);
    if (typeof outcome === "string") await expect(page.getByLabel("Value")).toHaveText(outcome);
    else await expect(field(page, "Expression")).toHaveAccessibleDescription(outcome);
  }
});

test("lines use a and b, unless they set their own", async ({ page, open }) => {
  await open({ expression: "a + ans" });
  await expect(field(page, "Expression")).toHaveAccessibleDescription(/character 5: .*no last/);
  await keep(page, "a * b", "a = 1", "a + b");
  await expect(results(page)).toHaveText(["15", "1", "12"]);
  await field(page, "Second nimber, b").fill("1");
  await expect(results(page)).toHaveText(["6", "1", "0"]);
});

test("a kept line can be edited or recalled, and a long one is shortened", async ({
  page,
  open,
}) => {
  await open();
  await keep(page, `x = ${"1+".repeat(2000)}2`, "x + 1");
  await expect(button(page, "Show all 4,005 characters")).toBeVisible();
  await button(page, "Edit line 1").click();
  await expect(field(page, "Text of line 1")).toBeFocused();
  await field(page, "Text of line 1").fill("x = 8");
  await page.keyboard.press("Enter");
  await expect(button(page, "Edit line 1")).toBeFocused();
  await expect(results(page)).toHaveText(["8", "9"]);
  const line = field(page, "Expression");
  for (const [key, text] of [
    ["ArrowUp", "x + 1"],
    ["ArrowUp", "x = 8"],
    ["ArrowDown", "x + 1"],
    ["0", "x + 10"],
    ["ArrowUp", "x + 10"],
  ]) {
    await line.press(key);
    await expect(line).toHaveValue(text);
  }
});

test("a removal that spoils the typed line does not move the kept ones", async ({ page, open }) => {
  await open({ line: "x = 3", expression: "x + 1" });
  await expect(page.getByLabel("Value")).toHaveText("2");
  await button(page, "Remove line 1").scrollIntoViewIfNeeded();
  const box = await button(page, "Remove line 1").boundingBox();
  await button(page, "Remove line 1").click();
  await expect(page.getByText("unknown name")).toBeVisible();
  expect(await button(page, "Undo removing line 1").boundingBox()).toEqual(box);
});

test("an open editor does not pass to the line that moves up into its row", async ({
  page,
  open,
}) => {
  await open([
    ["line", "1"],
    ["line", "2"],
  ]);
  await button(page, "Remove line 1").click();
  await button(page, "Edit line 2").click();
  await field(page, "Text of line 2").press("End");
  await page.keyboard.type("34");
  await field(page, "Expression").fill("7");
  await field(page, "Expression").press("Enter");
  await expect(page.locator(".lines code")).toHaveText(["234", "7"]);
});
