import { button, expect, field, holdJobs, record, test } from "./fixtures.js";

const turn = (page) => page.getByRole("status", { name: "Turn" });
const advice = (page) => page.getByRole("status", { name: "Advice" });
const reason = (page) => page.getByRole("status", { name: "Reason" });
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const PHONE = { width: 390, height: 664 };

/** Points at whatever the hint marks, until the game ends. */
async function followHints(page, point = (marks) => marks.first().click()) {
  for (let played = 0; ; played += 2) {
    await expect(turn(page)).toContainText(/Your move|wins?\./);
    if (!(await turn(page).textContent()).includes("Your move")) return;
    await button(page, "Hint").click();
    await expect(advice(page)).toContainText("To win");
    await point(page.locator(".hinted"));
    await expect(record(page).nth(played)).toBeVisible();
  }
}

for (const [name, state, point] of [
  ["Nim", { position: "3 4 5" }],
  ["misère Nim", { position: "1 3 1", ending: "misere" }],
  ["bounded Nim", { position: "7 2", most: "3" }],
  ["Northcott's game", { game: "northcott", position: "W..B. .W...B" }],
  ["Hackenbush", { game: "hackenbush" }, (marks) => marks.first().press("Enter")],
  [
    "Cram",
    { game: "cram", position: "3x4" },
    async (marks) => {
      await marks.last().click();
      await marks.first().click();
    },
  ],
]) {
  test(`the hints win ${name}`, async ({ page, open }) => {
    await open({ view: "play", ...state });
    await followHints(page, point);
    await expect(turn(page)).toContainText("You win.");
  });
}

test("the machine punishes a slip, and undo and a reload restore the game", async ({
  page,
  open,
}) => {
  await open({ view: "play", position: "2 3" });
  await button(page, "Take 2 from heap 1, leaving 0").click();
  await expect(turn(page)).toContainText("The machine wins.");
  await page.reload();
  await expect(record(page)).toHaveText([/^You: take 2/, /^The machine: take 3/]);
  await button(page, "Undo").click();
  await expect(turn(page)).toHaveText("Your move.");
  await expect(record(page)).toHaveCount(0);
});

test("a hint gives its reason, in a won position and in a lost one", async ({ page, open }) => {
  await open({ view: "play", game: "hackenbush", position: "0-1 1-2 2-3 0-4 4-5" });
  await button(page, "Hint").click();
  await expect(advice(page)).toContainText("cut the edge 2-3");
  await expect(reason(page)).toContainText("∗2 + ∗2 = 0");
  await open({ view: "play", position: "1 2 3" });
  await button(page, "Hint").click();
  await expect(advice(page)).toContainText("No move wins");
  await expect(reason(page)).toContainText(/nim sum\s+0 = 00/);
});

test("a hint on Cram searches for nothing that mirroring gives", async ({ page, open }) => {
  // A search of any of these would outlast the test.
  for (const [state, verdict] of [
    [{ position: "8x8" }, /^No move wins/],
    [
      { position: "8x8", first: "machine", moves: "1,1 1,2" },
      /^To win, cover row 8, columns 7 and 8/,
    ],
    [{ position: "6x8" }, /^No move wins/],
    [{ position: "7x8" }, /^To win, cover row 4, columns 4 and 5/],
  ]) {
    await open({ view: "play", game: "cram", ...state });
    await expect(advice(page)).toBeEmpty();
    await button(page, "Hint").click();
    await expect(advice(page)).toContainText(verdict);
    if (verdict.test("No move wins")) await expect(reason(page)).toContainText("opposite");
  }
});

test("a spare space, or a slip that is put right, keeps the game", async ({ page, open }) => {
  await open({ view: "play", moves: "1 1;3 1" });
  for (const [text, count] of [
    ["3 4 5 ", 2],
    ["3 4 5 x", 0],
    [" 3  4 5", 2],
    ["3 4 6", 0],
  ]) {
    await field(page, "Position").fill(text);
    await expect(record(page)).toHaveCount(count);
    expect(page.url().includes("moves=")).toBe(count > 0);
  }
});

test("a message stands at its own field, in the page's words", async ({ page, open }) => {
  await open({ view: "play" });
  for (const most of ["0", "x", "18446744073709551616"]) {
    await field(page, "Most to take").fill(most);
    await expect(field(page, "Most to take")).toHaveAccessibleDescription(/^The most to take is/);
    await expect(field(page, "Position")).toHaveAttribute("aria-invalid", "false");
  }
  await open({ view: "play", game: "northcott", position: "W..." });
  await expect(field(page, "Position")).toHaveAccessibleDescription(/exactly one “B”/);
  await field(page, "Position").fill("W.B --misere");
  await expect(field(page, "Position")).toHaveAccessibleDescription(/^Type one position[^-]*$/);
});

test("moves can be typed, on heaps too large to draw, and a bad one is explained", async ({
  page,
  open,
}) => {
  await open({ view: "play", position: "1000 18446744073709551615", first: "machine" });
  await expect(turn(page)).toContainText(/^Your move.*leaving 1000 1000/);
  const move = field(page, "Or type a move");
  await move.fill("1 1001");
  await move.press("Enter");
  await expect(move).toHaveAccessibleDescription(/heap 1 has only 1000/);
  expect(page.url()).not.toContain("1001");
  await move.fill("1 1000");
  await move.press("Enter");
  await expect(turn(page)).toContainText("The machine wins.");
});

test("a damaged link says where, and waits", async ({ page, open }) => {
  await open({ view: "play", moves: "1 1;zzz;1 1" });
  await expect(page.getByRole("alert")).toContainText("Move 2 in the address is not allowed");
  await button(page, "Go on from here").click();
  await expect(record(page)).toHaveCount(2);
});

test("a bad position is explained", async ({ page, open }) => {
  await open({ view: "play", game: "hackenbush", position: "0-1 5-6" });
  await expect(page.getByRole("textbox", { name: "Position" })).toHaveAccessibleDescription(
    /does not reach the ground/,
  );
});

test("a long search shows itself, leaves the page alive, and can be cancelled", async ({
  page,
  open,
}) => {
  await open({ view: "play", game: "cram", position: "7x7" });
  await button(page, "Hint").click();
  await expect(page.getByText("Searching…")).toBeVisible();
  await page.getByLabel("Or type a move").pressSequentially("1,1 1,2");
  await button(page, "Cancel").click();
  await button(page, "Hint").click();
  await button(page, "Cancel").click();
  await expect.poll(() => page.workers().length).toBe(0);
  await page.getByLabel("Or type a move").press("Enter");
  await expect(turn(page)).toContainText("the machine guessed");
});

const STALK = Array.from({ length: 62 }, (_, vertex) => `${vertex}-${vertex + 1}`).join(" ");

for (const [device, size] of Object.entries({
  desktop: { width: 1280, height: 900 },
  phone: PHONE,
})) {
  test(`on a ${device}, no control moves from turn to turn`, async ({ page, open }) => {
    await page.setViewportSize(size);
    for (const [state, move] of [
      [{ position: "3 4 5" }, "1 1"],
      [{ game: "northcott" }, "1 2"],
      [{ game: "hackenbush", position: `${STALK} 0-70 70-71` }, "20-21"],
    ]) {
      await page.goto("about:blank");
      await open({ view: "play", ...state });
      const places = () =>
        Promise.all(
          ["Hint", "Undo", "Restart", "Move"].map((name) => button(page, name).boundingBox()),
        );
      const press = (name) => button(page, name).dispatchEvent("click");
      await field(page, "Or type a move").fill(move);
      const before = await places();
      await press("Move");
      await expect(record(page)).toHaveCount(2);
      expect(await places()).toEqual(before);
      await press("Hint");
      await expect(advice(page)).not.toBeEmpty();
      expect(await places()).toEqual(before);

      // At its end, a page that gets shorter has to scroll.
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      const scrolled = await places();
      await press("Undo");
      await expect(record(page)).toHaveCount(0);
      expect(await places()).toEqual(scrolled);
    }
  });
}

test("Undo takes back a Restart, even a double click on it", async ({ page, open }) => {
  await open({ view: "play", moves: "1 1;3 1" });
  await button(page, "Restart").dblclick();
  await expect(record(page)).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(record(page)).toHaveCount(2);
});

test("Restart resumes a cancelled opening move", async ({ page, open }) => {
  await open({ view: "play" });
  await expect(turn(page)).toHaveText("Your move.");
  const release = await holdJobs(page);
  await choose(page, "The machine");
  await button(page, "Cancel").click();
  await release();
  await button(page, "Restart").click();
  await expect(record(page)).toHaveCount(1);
});

test("each game keeps its position, its moves and who began, through a reload", async ({
  page,
  open,
}) => {
  const graph = "0-1 1-2 2-3 3-1 0-4 4-5";
  await open({ view: "play", game: "hackenbush" });
  await field(page, "Position").fill(graph);
  await button(page, "Cut the edge 4-5").press("Enter");
  await expect(record(page)).toHaveCount(2);
  const moves = await record(page).allTextContents();
  await choose(page, "Northcott");
  await choose(page, "The machine");
  await expect(record(page)).toHaveCount(1);
  await page.reload();
  await choose(page, "Hackenbush");
  await expect(field(page, "Position")).toHaveValue(graph);
  await expect(record(page)).toHaveText(moves);
  await choose(page, "Northcott");
  await expect(record(page)).toHaveText([/^The machine/]);
});

test("the machine's reply leaves a move that is being typed", async ({ page, open }) => {
  await page.clock.install();
  await open({ view: "play" });
  const move = field(page, "Or type a move");
  await move.fill("1 1");
  await page.clock.pauseAt(Date.now() + 60_000);
  await move.press("Enter");
  await expect(record(page)).toHaveCount(1);
  await expect(move).toHaveValue("");
  await move.fill("2 1");
  await page.clock.resume();
  await expect(record(page)).toHaveCount(2);
  await expect(move).toHaveValue("2 1");
  await move.press("Enter");
  await expect(record(page).nth(2)).toContainText("take 1 from heap 2");
});

test("on a phone, the first view shows the board, and a hint's answer is in view", async ({
  page,
  open,
}) => {
  await page.setViewportSize(PHONE);
  await open({ view: "play" });
  await expect(page.locator(".grid")).toBeInViewport({ ratio: 0.9 });
  await button(page, "Hint").evaluate((hint) => hint.scrollIntoView({ block: "end" }));
  await button(page, "Hint").click();
  await expect(page.getByText("To win")).toBeInViewport({ ratio: 1 });
});

test("a position too large to draw is shown as text", async ({ page, open }) => {
  for (const [state, text] of [
    [{ game: "hackenbush", position: STALK }, STALK],
    [
      { game: "cram", position: "2000x2000", first: "machine", moves: "1,1 1,2" },
      "without 1,1 1,2",
    ],
    [{ position: `${"1 ".repeat(40)}77` }, "1 1 77"],
  ]) {
    await open({ view: "play", ...state });
    await expect(page.locator(".stage")).toContainText(text);
  }
});

test("a message names the real mistake, and an ellipsis is none", async ({ page, open }) => {
  for (const [game, position, message] of [
    ["northcott", "W--B", /'-' is none of/],
    ["hackenbush", "0--1", /a dash is astray/],
    ["cram", "..o", /'o' is neither/],
    ["nim", "3 -4", /a number here cannot be negative/],
    ["nim", "3 + cram 2x2", /no sum or option/],
  ]) {
    await open({ view: "play", game, position });
    await expect(field(page, "Position")).toHaveAccessibleDescription(message);
  }
  await open({ view: "play", game: "northcott", position: "W…B" });
  await expect(page.locator(".coordinates")).toHaveText("12345");
});

test("in Northcott's game, whoever begins has Black if the position says so", async ({
  page,
  open,
}) => {
  await open({ view: "play", game: "northcott", position: "W..B. .W...B black" });
  await expect(page.getByLabel("Row 1, column 4: your black piece")).toBeVisible();
  await expect(page.getByLabel("Row 1, column 1: the machine's white piece")).toBeVisible();
  await choose(page, "The machine");
  await expect(page.getByLabel("Row 1, column 1: your white piece")).toBeVisible();
});
