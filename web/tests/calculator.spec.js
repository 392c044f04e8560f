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
