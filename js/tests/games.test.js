import assert from "node:assert/strict";
import { test } from "node:test";

import { Game, Sequence } from "nimfield";

/** The least value that no option has, from the moves alone. */
function mex(game, known = new Map()) {
  const key = game.toString();
  if (!known.has(key)) {
    const values = new Set([...game.moves()].map((move) => mex(game.play(move), known)));
    let least = 0n;
    while (values.has(least)) least++;
    known.set(key, least);
  }
  return known.get(key);
}

test("values and winning moves are those of the definition", () => {
  for (const text of [
    "nim 3 4 5",
    "nim 5 6 --max-take 3",
    "cram 3x4",
    "hackenbush 0-1 1-2 2-0 2-3 0-4 4-5 0-0",
    "nim 2 + octal 0.77 5",
  ]) {
    const [game, known] = [new Game(text), new Map()];
    const grundy = mex(game, known);
    const winning = [...game.moves()].filter((move) => mex(game.play(move), known) === 0n);
    const { winningMoves, ...rest } = game.analyse();
    assert.deepEqual(rest, { grundy, firstPlayerWins: grundy > 0n, listsEveryMove: true }, text);
    assert.deepEqual(winningMoves.toSorted(), winning.toSorted(), text);
    assert.equal(game.grundy(), grundy);
    assert.equal(winning.includes(game.bestMove()), grundy > 0n);
  }
});

test("a position gives its pieces, its parts and its moves in words", () => {
  assert.deepEqual(new Game("nim 3 4").play("2, 4").board(), { heaps: [3n, 0n] });
  assert.deepEqual(new Game("cram 2x3").play("1,2 2,2").board(), { rows: [".#.", ".#."] });
  assert.deepEqual(new Game("northcott W..B").play("1 2").board(), { rows: [".W.B"] });
  assert.equal(new Game("cram 99999x99999").board(), null);
  assert.equal(new Game("cram 99x99").play("1,1 1,2").text(), "cram 99x99 without 1,1 1,2");
  const parts = new Game("hackenbush 0-1 0-2 1-3").parts();
  assert.deepEqual(
    parts.map((part) => part.board().edges),
    [
      [
        [0n, 1n],
        [1n, 3n],
      ],
      [[0n, 2n]],
    ],
  );
  assert.equal(new Game("cram 2x3").parseMove("2,2 1,2"), "1,2 2,2");
  assert.equal(new Game("nim 3 4").describe("1 2"), "take 2 from heap 1, leaving 1 4");
});

test("misère play has a winner but no value, and an ended game has no move", () => {
  const { grundy, firstPlayerWins } = new Game("nim 1 1 --misere").analyse();
  assert.deepEqual([grundy, firstPlayerWins], [null, true]);
  assert.equal(new Game("nim 0").bestMove(), null);
});

test("moves come as they are needed, and heaps keep all 64 bits", () => {
  const game = new Game(`nim ${2n ** 64n - 1n}`);
  let count = 0;
  for (const move of game.moves()) {
    assert.equal(move, `1 ${++count}`);
    if (count === 300) break;
  }
  assert.equal(game.grundy(), 2n ** 64n - 1n);
});

test("Kayles has period 12 from heap 71, which answers any heap", () => {
  const kayles = new Sequence("octal 0.77");
  assert.equal(kayles.period(), null);
  assert.equal(kayles.grundy(12n * 2n ** 60n + 3n), 8n);
  assert.deepEqual(kayles.period(), { length: 12, preperiod: 71 });
});

test("a bad position, move or budget throws the library's message", () => {
  assert.throws(() => new Game("nim 3 x"), { name: "Error", message: /'x' is not a digit/ });
  assert.throws(() => new Game("nim 3").play("1 4"), { message: "heap 1 has only 3" });
  const tight = { positions: 40000, memory: 1 };
  assert.throws(() => new Game("cram 5x5").grundy(tight), /budget.*the option `memory` raises it/);
  assert.throws(() => new Game("nim 1").grundy({ seconds: 1 }), TypeError);
  assert.throws(() => new Sequence("octal 0.77 5"), /"5": nothing follows the rules/);
  assert.throws(() => new Game(), TypeError);
});
