// Addresses as the released page wrote them. Users keep such links, so never edit one.

import { expect, field, record, test } from "./fixtures.js";

const ADDRESSES = {
  "the calculator": {
    hash: "#a=%5B2%5E64%5D+%2B+5&b=*21&expression=%CF%89%C2%B2+%E2%8A%97+%28w+%2B+1%29+%2F+3",
    section: "Calculator",
    fields: {
      "First nimber, a": "[2^64] + 5",
      "Second nimber, b": "*21",
      Expression: "ω² ⊗ (w + 1) / 3",
    },
    outputs: {
      "Nim sum": "18446744073709551632",
      "Nim product": "387381625547900584023",
      Value: "[w^2*2+3]",
    },
  },
  "a table of numbers": {
    hash: "#view=tables&table=powers&size=12&cell=9%2C7",
    section: "Tables",
    chosen: ["Powers of two"],
    fields: { Size: "12", Row: "9", Column: "7" },
    outputs: { Entry: "= 49152" },
  },
  "a picture": {
    hash: "#view=tables&table=sums&size=1024&cell=145%2C436",
    section: "Tables",
    chosen: ["Sums"],
    fields: { Size: "1024" },
    outputs: { Entry: "145 ⊕ 436 = 293" },
  },
  Nim: {
    hash: "#view=play&first=machine&ending=misere&most=3&position=7+9+2&moves=1+1%3B2+1%3B1+1",
    section: "Play",
    chosen: ["Nim", "The machine", "Loses (misère)"],
    fields: { Position: "7 9 2", "Most to take": "3" },
    moves: [
      "The machine: take 1 from heap 1, leaving 6 9 2",
      "You: take 1 from heap 2, leaving 6 8 2",
      "The machine: take 1 from heap 1, leaving 5 8 2",
    ],
  },
  Cram: {
    hash: "#view=play&game=cram&position=..%23.+....+....&moves=1%2C1+2%2C1%3B2%2C2+3%2C2",
    section: "Play",
    chosen: ["Cram"],
    fields: { Position: "..#. .... ...." },
    moves: ["You: cover column 1, rows 1 and 2", "The machine: cover column 2, rows 2 and 3"],
  },
  "Northcott's game": {
    hash: "#view=play&game=northcott&position=W...B.+.W...B&moves=1+3%3B2+4",
    section: "Play",
    chosen: ["Northcott"],
    fields: { Position: "W...B. .W...B" },
    moves: [
      "You: advance White in row 1 to column 3",
      "The machine: advance Black in row 2 to column 4",
    ],
  },
  Hackenbush: {
    hash: "#view=play&game=hackenbush&position=0-1+1-2+1-1+0-3+3-4+4-5&moves=4-5%3B1-2",
    section: "Play",
    chosen: ["Hackenbush"],
    fields: { Position: "0-1 1-2 1-1 0-3 3-4 4-5" },
    moves: ["You: cut the edge 4-5", "The machine: cut the edge 1-2"],
  },
  "the race": { hash: "#a=9&view=speed", section: "Speed" },
};

for (const [name, address] of Object.entries(ADDRESSES)) {
  const { hash, section, chosen = [], fields = {}, outputs = {}, moves = [] } = address;
  test(`a released address of ${name} opens whole`, async ({ page, site }) => {
    await page.goto(site + hash);
    await expect(page.getByRole("link", { name: section })).toHaveAttribute("aria-current", "page");
    for (const name of chosen) await expect(page.getByRole("radio", { name })).toBeChecked();
    for (const [name, text] of Object.entries(fields))
      await expect(field(page, name)).toHaveValue(text);
    for (const [name, text] of Object.entries(outputs))
      await expect(page.getByRole("status", { name })).toContainText(text);
    await expect(record(page)).toHaveText(moves);
    await expect(page.locator(".fault:not(:empty)")).toHaveCount(0);
    expect(new URL(page.url()).hash).toBe(hash);
  });
}
