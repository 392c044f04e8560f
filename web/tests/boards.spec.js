import { button, expect, record, test } from "./fixtures.js";

test("a board is played by the arrow keys", async ({ page, open }) => {
  await open({ view: "play", game: "cram", position: "2x3" });
  await expect(page.getByRole("status", { name: "Turn" })).toHaveText("Your move.");
  await page.getByRole("textbox", { name: "Position" }).focus();
  for (const key of ["Tab", "ArrowRight", "Enter", "ArrowDown", "Space"])
    await page.keyboard.press(key);
  await expect(record(page).first()).toHaveText("You: cover column 2, rows 1 and 2");
});

test("of parallel edges, the chosen one is cut", async ({ page, open }) => {
  await open({ view: "play", game: "hackenbush", position: "0-1 0-1 0-1" });
  await button(page, "Cut the edge 0-1").first().press("Enter");
  await expect(record(page)).toHaveCount(2);
  await expect(page.locator(".edge")).toHaveClass([/gone/, "edge", /gone/]);
});

/** For each edge, its point on the screen that is farthest from all else, and how far that is. */
function clearestPoints(page) {
  return page.locator(".hackenbush").evaluate((picture) => {
    picture.scrollIntoView();
    const traces = [...picture.querySelectorAll(".halo, circle")].map((shape) =>
      Array.from({ length: 101 }, (_, step) =>
        shape
          .getPointAtLength((shape.getTotalLength() * step) / 100)
          .matrixTransform(shape.getScreenCTM()),
      ),
    );
    return traces.slice(0, picture.querySelectorAll(".edge").length).map((own) => {
      const others = traces.filter((trace) => trace !== own).flat();
      const room = ({ x, y }) => Math.min(...others.map((at) => Math.hypot(at.x - x, at.y - y)));
      const points = own.slice(20, -20).map((at) => ({ x: at.x, y: at.y, room: room(at) }));
      return points.reduce((a, b) => (a.room > b.room ? a : b));
    });
  });
}

test("every edge of Hackenbush stands clear somewhere, and the pointer picks it there", async ({
  page,
  open,
}) => {
  for (const position of [
    "0-1 1-2 1-1 0-3 3-4",
    "0-1 0-2 0-3 1-4 1-5 1-6 2-4 2-5 2-6 3-4 3-5 3-6",
    "0-0 0-1 1-0 0-2 1-2 1-2 2-1 2-2 2-2 2-3 3-2 1-3",
  ]) {
    await page.goto("about:blank");
    await open({ view: "play", game: "hackenbush", position });
    const points = await clearestPoints(page);
    expect(points).toHaveLength(position.split(" ").length);
    for (const [index, { x, y, room }] of points.entries()) {
      expect(room, `edge ${index} of ${position}`).toBeGreaterThan(10);
      await page.mouse.move(x, y);
      await expect(page.locator(".edge").nth(index)).toHaveClass(/pointed/);
    }
  }
});

test("a click on the middle of an edge cuts it, and not the loop beside it", async ({
  page,
  open,
}) => {
  await open({ view: "play", game: "hackenbush", position: "0-1 1-2 1-1 0-3 3-4" });
  await page.locator(".hackenbush").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await button(page, "Cut the edge 1-2").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(record(page).first()).toHaveText("You: cut the edge 1-2");
});

test("boards are labelled as moves name them", async ({ page, open }) => {
  await open({ view: "play", position: "5 3" });
  await expect(page.locator(".heading")).toHaveText(["Heap 1 5 left", "Heap 2 3 left"]);
  for (const [game, position, columns] of [
    ["cram", "2x3", "123"],
    ["northcott", "W..B .W.B", "1234"],
  ]) {
    await open({ view: "play", game, position });
    await expect(page.locator(".coordinates")).toHaveText(columns);
    await expect(page.locator(".heading")).toHaveText(["1", "2"]);
  }
});

test("on a phone, the counters that can be taken are in sight", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 1200 });
  await open({ view: "play", position: "21", most: "3" });
  const takeable = page.locator(".nim [aria-disabled=false]");
  await expect(takeable).toHaveCount(3);
  for (const counter of await takeable.all()) await expect(counter).toBeInViewport({ ratio: 0.95 });
});

test("in dark mode, Northcott's pieces stand out from their cells", async ({ page, open }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await open({ view: "play", game: "northcott", position: "W..B" });
  for (const piece of [".white", ".black"]) {
    const greens = await page
      .locator(piece)
      .evaluate((cell) =>
        [null, "::before"].map(
          (part) => getComputedStyle(cell, part).backgroundColor.match(/\d+/g)[1],
        ),
      );
    expect(Math.abs(greens[0] - greens[1])).toBeGreaterThan(80);
  }
});

test("the focus in Hackenbush follows the edge, and draws no box", async ({ page, open }) => {
  await open({ view: "play", game: "hackenbush", position: "0-1 1-2 1-3" });
  await button(page, "Cut the edge 0-1").press("ArrowRight");
  const edge = button(page, "Cut the edge 1-2");
  await expect(edge).toBeFocused();
  await expect(edge).toHaveCSS("outline-style", "none");
  await expect(edge.locator(".halo")).not.toHaveCSS("stroke", "rgba(0, 0, 0, 0)");
});
