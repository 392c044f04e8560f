import { expect, field, test } from "./fixtures.js";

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
      const sides = [box.querySelector("th"), box].map(
        (side) => side.getBoundingClientRect().right,
      );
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
