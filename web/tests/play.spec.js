import { button, expect, field, record, test } from "./fixtures.js";

const turn = (page) => page.getByRole("status", { name: "Turn" });
const advice = (page) => page.getByRole("status", { name: "Advice" });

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
  await expect(advice(page)).toContainText(/cut the edge 2-3.*∗2 \+ ∗2 = 0/);
  await open({ view: "play", position: "1 2 3" });
  await button(page, "Hint").click();
  await expect(advice(page)).toContainText(/No move wins.*nim sum\s+0 = 00/s);
});

test("a hint on Cram searches for nothing that mirroring gives", async ({ page, open }) => {
  // A search of any of these would outlast the test.
  for (const [state, verdict] of [
    [{ position: "8x8" }, /^No move wins.*opposite/],
    [
      { position: "8x8", first: "machine", moves: "1,1 1,2" },
      /^To win, cover row 8, columns 7 and 8/,
    ],
    [{ position: "6x8" }, /^No move wins.*opposite/],
    [{ position: "7x8" }, /^To win, cover row 4, columns 4 and 5/],
  ]) {
    await open({ view: "play", game: "cram", ...state });
    await expect(advice(page)).toBeEmpty();
    await button(page, "Hint").click();
    await expect(advice(page)).toContainText(verdict);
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
  await expect(turn(page)).toContainText("leaving 1000 1000. Your move.");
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
