import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { ReedSolomon, backends } from "nimfield";

import { product, randomness } from "./reference.js";

function shards(count, length) {
  const random = randomness(count);
  return Array.from({ length: count }, () => Uint8Array.from({ length }, () => Number(random(8))));
}

test("parity is the documented Cauchy matrix", () => {
  const data = [Uint8Array.of(0), Uint8Array.of(0), Uint8Array.of(77)];
  new ReedSolomon(3, 2).encode(data).forEach(([symbol], i) => {
    assert.equal(product(BigInt(symbol), BigInt(2 ^ (255 - i))), 77n);
  });
});

test("any shards as many as the data rebuild the rest, on each back end", () => {
  for (const backend of backends()) {
    for (const [k, m] of [
      [10, 4],
      [300, 100],
    ]) {
      const [code, data] = [new ReedSolomon(k, m, { backend }), shards(k, 130)];
      const parity = code.encode(data);
      const all = [...data, ...parity];
      const damaged = all.map((shard, i) => (i % 3 === 2 && i < 3 * m ? null : shard));
      assert.deepEqual(code.reconstruct(damaged), all);
      assert.equal(code.verify(data, parity), true);
      parity[0][0] ^= 1;
      assert.equal(code.verify(data, parity), false);
    }
  }
});

/** SHA-256 of what ISA-L 2.32, zfec 1.6, reed-solomon-erasure 6 and reed-solomon-simd 3.1 give. */
const HASHES = {
  "isa-l": "32d9c75042815dd3c30c66961e80282fd9ede6fc55a09f0a9897718a99d19748",
  zfec: "6e5416eb76ffa52c227c854bcac3c204fee213c59726ada2f5ae4650ea4b7d3b",
  backblaze: "ba50a5421c1ee70faa953ae0ca87bca40cf542fb7a4d60e51c83d42a1c8ed098",
  leopard: "93179cb9f11540ee64f8066dea20b7379b06742157af7c5d6f85d0b3f361cb68",
};

for (const [format, expected] of Object.entries(HASHES)) {
  test(`the parity in the format ${format} is that library's`, () => {
    const hash = createHash("sha256");
    for (const [k, m, length] of [
      [1, 1, 2],
      [10, 4, 1090],
      [3, 9, 66],
      [32, 32, 512],
      [128, 128, 130],
      [200, 55, 70],
      [37, 91, 300],
    ]) {
      const shard = (_, j) =>
        Uint8Array.from({ length }, (_, t) => (j * 151 + t * t * 7 + t * j + 13) % 251);
      const parity = new ReedSolomon(k, m, { format }).encode(Array.from({ length: k }, shard));
      hash.update(Buffer.concat(parity));
    }
    assert.equal(hash.digest("hex"), expected);
  });
}

for (const format of ["nimfield", ...Object.keys(HASHES)]) {
  const [code, data] = [new ReedSolomon(3, 5, { format }), shards(3, 70)];
  const all = [...data, ...code.encode(data)];

  test(`the portable back end writes the same parity, in the format ${format}`, () => {
    const portable = new ReedSolomon(3, 5, { format, backend: "portable" });
    assert.deepEqual(portable.encode(data), all.slice(3));
  });

  test(`recover gives the wanted shards in their order, in the format ${format}`, () => {
    const survivors = new Map([6, 1, 3].map((number) => [number, all[number]]));
    assert.deepEqual(code.recover(survivors, [7, 0]), [all[7], all[0]]);
  });

  test(`correct mends copies and names the wrong shards, in the format ${format}`, () => {
    const damaged = all.map((shard, i) => (i === 2 ? null : shard.slice()));
    damaged[0][5] ^= 1;
    damaged[6][5] ^= 2;
    damaged[4][60] ^= 3;
    const before = structuredClone(damaged);
    assert.deepEqual(code.correctSymbols(damaged), { shards: all, wrong: [0, 4, 6] });
    assert.throws(() => code.correct(damaged), /more shards are wrong.*correct_symbols/);
    assert.deepEqual(code.correct(damaged.with(4, all[4])), { shards: all, wrong: [0, 6] });
    assert.deepEqual(damaged, before);
    assert.deepEqual(code.correct(all), { shards: all, wrong: [] });
    damaged[1][5] ^= 4;
    assert.throws(() => code.correctSymbols(damaged), /^Error: at byte 5, more shards are wrong/);
  });
}

test("a bad format, or a bad list of shards, is named", () => {
  const [code, [a, b]] = [new ReedSolomon(2, 1), shards(2, 3)];
  const both = new Map([a, b].entries());
  for (const [call, message] of [
    [
      () => new ReedSolomon(2, 1, { format: "isal" }),
      /^Error: there is no format "isal"; there are .*isa-l/,
    ],
    [() => new ReedSolomon(2, 1, { format: 1 }), /^TypeError: format/],
    [() => new ReedSolomon(200, 57, { format: "zfec" }), /^Error: the format zfec takes/],
    [() => new ReedSolomon(2, 1, { format: "leopard" }).encode([a, b]), /odd length/],
    [() => code.recover([a, b], [2]), /^TypeError: survivors: expected a Map/],
    [() => code.recover(new Map([["0", a]]), [2]), /^TypeError: a key of survivors/],
    [() => code.recover(new Map([[0, "text"]]), [2]), /^TypeError: survivors.get\(0\)/],
    [() => code.recover(new Map([[0, a]]), [2]), /^Error: 2 shards are lost/],
    [() => code.recover(new Map(both).set(1, b.subarray(1)), [2]), /^Error: shard 1 has 2 bytes/],
    [() => code.recover(both, [1]), /^Error: shard 1 is listed twice/],
    [() => code.recover(both, [3]), /^Error: there is no shard 3/],
    [() => code.recover(both, [2 ** 32 + 2]), /^RangeError: a number in wanted/],
    [() => code.correct([a, b]), /^Error: expected 3 shards/],
    [() => code.correct([a, null, null]), /^Error: 2 shards are lost/],
  ]) {
    assert.throws(call, message);
  }
});

test("bad shards throw the library's message", () => {
  const [code, [a, b]] = [new ReedSolomon(2, 1), shards(2, 4)];
  assert.throws(() => new ReedSolomon(0, 1), { name: "Error", message: /shard/ });
  assert.throws(() => code.encode([a]), { name: "Error", message: /shard/ });
  assert.throws(() => code.encode([a, b.subarray(1)]), { name: "Error", message: /shard/ });
  assert.throws(() => code.reconstruct([a, null, null]), { name: "Error", message: /lost/ });
  assert.throws(() => code.encode([a, "text"]), /^TypeError: data\[1\]/);
  assert.throws(() => new ReedSolomon(1, 60000).encode([new Uint8Array(1 << 20)]), /1 GiB/);
  assert.equal(code.encode([a, b]).length, 1);
});

const LOCAL = [[1, 1, 0, 0], Uint8Array.of(0, 0, 1, 2)];

test("a matrix code multiplies modulo 0x11d, and repairs from a local group", () => {
  const code = new ReedSolomon(4, 2, { matrix: LOCAL });
  const data = [3, 5, 0, 0x80].map((byte) => Uint8Array.of(byte));
  const parity = code.encode(data);
  assert.equal(code.format, "matrix");
  assert.deepEqual(parity, [Uint8Array.of(6), Uint8Array.of(0x1d)]);
  const group = new Map().set(1, data[1]).set(4, parity[0]);
  assert.deepEqual(code.recover(group, [0]), [data[0]]);
  assert.throws(() => code.recover(group, [2]), /shard 2/);
});

test("a bad matrix is an error", () => {
  assert.throws(() => new ReedSolomon(2, 4, { matrix: LOCAL }), /expected 2 coefficients/);
  assert.throws(() => new ReedSolomon(4, 3, { matrix: LOCAL }), /12/);
  assert.throws(() => new ReedSolomon(1, 1, { matrix: [[256]] }), /8 bits/);
  assert.throws(() => new ReedSolomon(4, 2, { matrix: LOCAL, format: "zfec" }), /not both/);
});

test("accumulating each data shard encodes, and changes no argument", () => {
  for (const settings of [{}, { format: "leopard" }, { matrix: LOCAL }]) {
    const [code, data] = [new ReedSolomon(4, 2, settings), shards(4, 130)];
    const zeros = new Uint8Array(130);
    const parity = data.reduce((sums, shard, i) => code.accumulate(i, shard, sums), [zeros, zeros]);
    assert.deepEqual(parity, code.encode(data));
    assert.deepEqual(zeros, new Uint8Array(130));
    assert.throws(() => code.accumulate(4, data[0], parity), /shard 4/);
  }
});
