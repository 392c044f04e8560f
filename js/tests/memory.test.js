import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";

// The module gets 128 MiB, so a leak or a large call runs out in a moment.
setFlagsFromString("--wasm-max-mem-pages=2048");
const nf = await import("nimfield");

function runOutOfMemory() {
  const shard = new Uint8Array(100 << 20);
  assert.throws(() => new nf.ReedSolomon(1, 1).encode([shard]), nf.OutOfMemoryError);
}

function overflowTheCache() {
  for (let heap = 0; heap < 1100; heap++) new nf.Game(`nim ${heap}`);
}

for (const [what, times, work, expected] of [
  ["games", 100_000, () => new nf.Game("subtract 1,3,4 10").grundy(), 1n],
  ["codes", 2000, () => new nf.ReedSolomon(30000, 30000).dataShards, 30000],
  ["sequences", 5000, () => new nf.Sequence("subtract 1,3,4").grundy(10), 1n],
  ["calculators", 700, () => new nf.Calculator().evaluate("x = [2^1000000]") & 1n, 0n],
]) {
  test(`a synchronous loop over ${times} ${what} runs in flat memory`, () => {
    for (let done = 0; done < times; done++) assert.equal(work(), expected);
  });
}

test("running out of memory has a name, and every kind of call works afterwards", () => {
  const xs = Uint8Array.of(6);
  nf.slice.scale(xs, 1);
  for (const tooLarge of [
    () => nf.square(1n << (1n << 29n)),
    () => new nf.Game(`nim ${"1 ".repeat(20 << 20)}`),
    () => new nf.Game("corners 4294967295,4294967295 --misere").analyse(),
    () => new nf.Sequence("subtract 1,3,4 ".padEnd(200 << 20)),
  ]) {
    assert.throws(tooLarge, { name: "OutOfMemoryError", message: "out of memory" });
    assert.equal(nf.mul(6n << 64n, 13n), 15n << 64n);
  }
  nf.slice.scale(xs, 13);
  assert.equal(xs[0], 15);
});

for (const [when, forget] of [
  ["the cache has dropped it", overflowTheCache],
  ["memory has run out", runOutOfMemory],
]) {
  test(`a game, its parts and its moves are the same after ${when}`, () => {
    let long = new nf.Game("nim 20000");
    for (let taken = 0; taken < 19_997; taken++) long = long.play("1 1");
    const part = new nf.Game("hackenbush 0-1 0-2 2-3 3-4").play("3-4").parts()[1].play("2-3");
    const moves = new nf.Game("nim 100").moves();
    moves.next();
    forget();
    assert.equal(long.grundy(), 3n);
    assert.deepEqual(part.board(), { edges: [[0n, 2n]] });
    assert.equal([...moves].length, 99);
  });

  test(`a code is the same after ${when}`, () => {
    const [code, data] = [new nf.ReedSolomon(2, 1), [Uint8Array.of(1, 2), Uint8Array.of(3, 4)]];
    const parity = code.encode(data);
    forget();
    assert.deepEqual(code.encode(data), parity);
  });

  test(`a sequence keeps its period and what it has paid for after ${when}`, () => {
    const [kayles, whole, cut] = ["octal 0.77", "grundy", "grundy"].map((x) => new nf.Sequence(x));
    kayles.grundy(1000);
    const values = [whole.grundy(50), whole.grundy(3000)];
    assert.throws(() => cut.grundy(300, { positions: 300 }), /budget/);
    forget();
    const none = { positions: 0 };
    assert.deepEqual(kayles.period(), { length: 12, preperiod: 71 });
    assert.equal(kayles.grundy(12n * 2n ** 60n + 3n, none), 8n);
    assert.deepEqual([cut.grundy(50, none), whole.grundy(3000, none)], values);
  });

  test(`a calculator keeps its variables, its integers and ans after ${when}`, () => {
    const calculator = new nf.Calculator();
    const lines = ["x = 18", "n = order(x)", "x = 6*13", " α\t= w^2 + 1", "4", "d = degree(ans)"];
    for (const line of [...lines, "m = (n)", "n = [2^200]", "order(2)"]) calculator.evaluate(line);
    assert.throws(() => calculator.evaluate("x = 1/0"), /division by zero/);
    forget();
    assert.throws(() => calculator.evaluate("ans + 1"), { position: 0 });
    assert.throws(() => calculator.evaluate("m + 1"), { position: 0 });
    assert.deepEqual(
      ["ans", "x", "α", "d", "m", "n"].map((name) => calculator.evaluate(name)),
      [3n, 15n, nf.evaluate("w^2 + 1"), 4n, nf.evaluate("order(18)"), 2n ** 200n],
    );
  });
}
