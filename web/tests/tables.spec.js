import { readFileSync } from "node:fs";

import { button, expect, field, holdJobs, test } from "./fixtures.js";

test("small tables are numbers, with the published values", async ({ page, open }) => {
  // OEIS A051775, A003987 and A223541.
  for (const [table, row] of [
    ["products", "0 3 1 2"],
    ["sums", "3 2 1 0"],
    ["powers", "8 12 11 13"],
  ]) {
    await open({ view: "tables", table, size: 4 });
    await expect(page.getByRole("row").last().getByRole("cell")).toHaveText(row.split(" "));
  }
});

test("the pointer and the arrow keys read an entry, which a link keeps", async ({ page, open }) => {
  await open({ view: "tables" });
  const entry = page.getByRole("status", { name: "Entry" });
  await page.getByRole("row").nth(5).getByRole("cell").nth(4).click();
  await expect(entry).toHaveText("4 ⊗ 4 = 6");
  await page.keyboard.press("ArrowLeft");
  await page.mouse.move(0, 0);
  await page.reload();
  await expect(entry).toHaveText("4 ⊗ 3 = 12");
});

test("a large table is a picture that can be pointed at", async ({ page, open }) => {
  await open({ view: "tables", size: 256 });
  const canvas = page.getByRole("img", { name: "Products, coloured by value" });
  const pitch = (await canvas.boundingBox()).width / 256;
  await canvas.hover({ position: { x: 16.5 * pitch, y: 16.5 * pitch } });
  await expect(page.getByRole("status", { name: "Entry" })).toContainText("16 ⊗ 16 = 24");
  const colour = (x, y) =>
    canvas.evaluate(
      (element, at) => [...element.getContext("2d").getImageData(...at, 1, 1).data],
      [x, y],
    );
  expect(await colour(16, 16)).toEqual(await colour(24, 1));
  expect(await colour(16, 16)).not.toEqual(await colour(255, 1));
});

test("a size past the limit is refused", async ({ page, open }) => {
  await open({ view: "tables", size: 99999 });
  await expect(field(page, "Size")).toHaveAccessibleDescription(/from 1 to 2048/);
});

test("a row and a column can be typed, and the readout never shifts the picture", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open({ view: "tables", table: "powers", size: 128, cell: "0,0" });
  const entry = page.getByRole("status", { name: "Entry" });
  const top = () =>
    page.locator("canvas").evaluate((canvas) => canvas.getBoundingClientRect().top + scrollY);
  await expect(entry).toContainText("= 1");
  const before = await top();
  await field(page, "Row").fill("64");
  await field(page, "Column").fill("63");
  await expect(entry).toContainText(`= ${1n << 127n}`);
  expect(await top()).toBe(before);
  await field(page, "Row").fill("128");
  await expect(field(page, "Row")).toHaveAccessibleDescription(/from 0 to 127/);
  expect(page.url()).toContain("cell=64%2C63");
});

test("on a phone, the arrow keys keep their entry in sight, and no column is cut", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 400 });
  await open({ view: "tables", table: "powers", cell: "0,0" });
  await expect(page.getByText("Scroll sideways")).toBeVisible();
  const box = page.locator(".explorer");
  const cutCells = () =>
    box.evaluate((box) => {
      const sides = [
        box.querySelector("th").getBoundingClientRect().right,
        box.getBoundingClientRect().left + box.clientWidth,
      ];
      return [...box.querySelectorAll("tr:last-child td")].filter((cell) => {
        const { left, right } = cell.getBoundingClientRect();
        return (
          cell.scrollWidth > cell.clientWidth || sides.some((x) => left + 1 < x && x < right - 1)
        );
      }).length;
    });
  expect(await cutCells()).toBe(0);
  await box.focus();
  for (const keys of [
    ["ArrowDown", "ArrowRight"],
    ["ArrowUp", "ArrowLeft"],
  ]) {
    for (let step = 0; step < 13; step++) for (const key of keys) await page.keyboard.press(key);
    await expect(page.locator("td.chosen")).toBeInViewport({ ratio: 0.95 });
    await expect(page.getByRole("status", { name: "Entry" })).toBeInViewport();
    expect(await cutCells()).toBe(0);
  }
  await box.evaluate((box) => box.scrollBy(57, 0));
  await expect.poll(cutCells).toBe(0);
});

test("a row typed before the new table arrives is judged by the new size, and stays", async ({
  page,
  open,
}) => {
  await open({ view: "tables", cell: "6,1" });
  const entry = page.getByRole("status", { name: "Entry" });
  await expect(entry).toHaveText("6 ⊗ 1 = 6");
  const release = await holdJobs(page);
  await button(page, "2048").click();
  await field(page, "Row").clear();
  await field(page, "Row").pressSequentially("150");
  await expect(field(page, "Row")).toHaveAttribute("aria-invalid", "false");
  await expect(button(page, "Save as CSV")).toBeDisabled();
  await release();
  await expect(page.locator("canvas")).toBeVisible();
  await page.mouse.move(0, 0);
  await page.keyboard.type("0");
  await expect(field(page, "Row")).toHaveValue("1500");
  await expect(entry).toHaveText("1500 ⊗ 1 = 1500");
});

test("a refused row and column are taken once the table has room for them", async ({
  page,
  open,
}) => {
  await open({ view: "tables", table: "sums" });
  await field(page, "Row").fill("100");
  await field(page, "Column").fill("101");
  await field(page, "Size").clear();
  await field(page, "Size").pressSequentially("128");
  await expect(page.getByRole("status", { name: "Entry" })).toHaveText("100 ⊕ 101 = 1");
  await button(page, "16").click();
  await expect(field(page, "Row")).toHaveValue("15");
});

/** A stock Firefox saves the file too, but Playwright does not hear of it. */
async function saved(page, format) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, `Save as ${format}`).click(),
  ]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

test("a table is saved as CSV, with its headings and every digit @chromium", async ({
  page,
  open,
}) => {
  await open({ view: "tables", size: 3 });
  expect((await saved(page, "CSV")).map(String)).toEqual([
    "nim-products-3.csv",
    ",0,1,2\r\n0,0,0,0\r\n1,0,1,2\r\n2,0,2,3\r\n",
  ]);
  await page.getByRole("radio", { name: "Powers of two" }).check();
  await button(page, "128").click();
  const lines = String((await saved(page, "CSV"))[1]).split("\r\n");
  const [headings, row] = [lines[0].split(","), lines[65].split(",")];
  expect([row[0], headings[64], row[64]]).toEqual([64n, 63n, 127n].map((n) => `${1n << n}`));
});

test("a table is saved as PNG, with a sharp square for each entry @chromium", async ({
  page,
  open,
}) => {
  await open({ view: "tables", size: 4 });
  const [name, bytes] = await saved(page, "PNG");
  expect([name, bytes.toString("latin1", 1, 4)]).toEqual(["nim-products-4.png", "PNG"]);
  const [side, ...colours] = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return [
        image.width,
        ...[511, 512].map((at) => context.getImageData(at, at, 1, 1).data.join()),
      ];
    },
    [...bytes],
  );
  // Viridis at a third and at its end, for 1 ⊗ 1 = 1 and 2 ⊗ 2 = 3.
  expect([side, ...colours]).toEqual([1024, "49,104,142,255", "253,231,37,255"]);
});

for (const [width, height] of [
  [1280, 720],
  [390, 500],
]) {
  test(`at ${width} pixels, the headings stay in view, and cover no chosen entry`, async ({
    page,
    open,
  }) => {
    await page.setViewportSize({ width, height });
    await open({ view: "tables", size: 32, cell: "30,31" });
    const isUncovered = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === element;
    };
    await page.locator(".explorer").focus();
    for (const keys of [["ArrowDown"], Array(30).fill("ArrowUp")]) {
      for (const key of keys) await page.keyboard.press(key);
      for (const part of ["thead .chosen", "tbody th.chosen", "td.chosen"]) {
        await expect.poll(() => page.locator(part).evaluate(isUncovered), part).toBe(true);
      }
    }
  });
}

test("the size, the row and the column ask for a number pad, and an expression does not", async ({
  page,
  open,
}) => {
  await open({ view: "tables" });
  for (const name of ["Size", "Row", "Column"]) {
    await expect(field(page, name)).toHaveAttribute("inputmode", "numeric");
  }
  await page.getByRole("link", { name: "Calculator" }).click();
  await expect(field(page, "Expression")).not.toHaveAttribute("inputmode");
});
