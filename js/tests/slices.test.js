import assert from "node:assert/strict";
import { test } from "node:test";

import * as nf from "nimfield";

import { pack, product, productModulo, randomness } from "./reference.js";

const FIELDS = [
  { bits: 8 },
  { bits: 16 },
  { bits: 32 },
  { bits: 64 },
  { bits: 128, field: "Nim128" },
];
/** Arrays cross into the module in pieces of this many bytes. */
const WINDOW = 1 << 15;

const total = (values) => values.reduce((a, b) => a ^ b, 0n);

test("simd128 is the default back end", () => {
  assert.deepEqual(nf.backends(), ["simd128", "portable"]);
  assert.throws(() => nf.slices({ backend: "avx2" }), /simd128, portable/);
});

for (const backend of nf.backends()) {
  for (const { bits, field } of FIELDS) {
    const on = nf.slices({ backend, field });
    // The reference is too slow for the longest, so they take single products, which it has checked.
    for (const [length, mul] of [
      [0, product],
      [19, product],
      [(8 * WINDOW) / bits + 21, nf.mul],
    ]) {
      test(`each operation is its formula on ${length} of Nim${bits}, on ${backend}`, () => {
        const random = randomness(length);
        const [x, a, b] = [0, 1, 2].map(() => Array.from({ length }, () => random(bits) | 1n));
        const [A, B, c] = [pack(bits, a), pack(bits, b), random(bits)];
        const narrow = Uint8Array.from(a, () => Number(random(8)));
        const writes = (name, operands, formula) => {
          const xs = pack(bits, x);
          on[name](xs, ...operands);
          assert.deepEqual(xs, pack(bits, x.map(formula)), name);
        };
        const gives = (name, operands, value) => {
          assert.equal(on[name](...operands), bits < 64 ? Number(value) : value, name);
        };
        const ab = a.map((_, i) => mul(a[i], b[i]));
        const ac = a.map((a) => mul(a, c));
        const powers = [1n];
        while (powers.length < length) powers.push(mul(powers.at(-1), c));

        writes("add", [A, B], (_, i) => a[i] ^ b[i]);
        writes("addAssign", [B], (x, i) => x ^ b[i]);
        writes("mul", [A, B], (_, i) => ab[i]);
        writes("mulAssign", [B], (x, i) => mul(x, b[i]));
        writes("mulAdd", [A, B], (x, i) => x ^ ab[i]);
        writes("scale", [c], (x) => mul(x, c));
        writes("addScaled", [A, c], (x, i) => x ^ ac[i]);
        writes(
          "combine",
          [
            [A, B],
            [c, 1],
          ],
          (x, i) => x ^ ac[i] ^ b[i],
        );
        writes("fold", [A, c], (x, i) => x ^ mul(x ^ a[i], c));
        writes("invert", [], (x) => nf.inverse(x));
        writes("square", [], (x) => mul(x, x));
        writes("sqrt", [], (x) => nf.sqrt(x));
        writes("pow", [3], (x) => mul(x, mul(x, x)));
        writes("powers", [c], (_, i) => powers[i]);
        writes("addScaledSubfield", [narrow, c], (x, i) => x ^ mul(BigInt(narrow[i]), c));
        gives("sum", [A], total(a));
        gives(
          "product",
          [A],
          a.reduce((p, x) => mul(p, x), 1n),
        );
        gives("dot", [A, B], total(ab));
        gives("evaluate", [A, c], total(a.map((a, i) => mul(a, powers[i]))));
        gives("dotSubfield", [A, narrow], total(a.map((a, i) => mul(a, BigInt(narrow[i])))));
      });
    }
  }
}

test("add and mul of two arrays give a new one", () => {
  const [a, b] = [Uint16Array.of(6, 256), Uint16Array.of(13, 256)];
  assert.deepEqual(nf.mul(a, b), Uint16Array.of(15, 384));
  assert.deepEqual(nf.add(a, b), Uint16Array.of(11, 0));
  assert.deepEqual(a, Uint16Array.of(6, 256));
});

test("Gf64 multiplies polynomials, and the change of basis keeps products", () => {
  const random = randomness(2);
  const [a, b] = [0, 1].map(() => BigUint64Array.from({ length: 40 }, () => random(64)));
  const [expected, gf64] = [nf.mul(a, b), nf.slices({ field: "Gf64" })];
  assert.equal(gf64.dot(BigUint64Array.of(3n), BigUint64Array.of(7n)), 9n);
  for (const array of [a, b]) gf64.toGf64(array, array);
  gf64.mulAssign(a, b);
  gf64.toNim64(b, a);
  assert.deepEqual(b, expected);
});

test("Gf128 has the product of GCM's second test case, and so have its nimbers", () => {
  // GCM writes the coefficient of 1 first.
  const block = (bits) =>
    BigInt(`0b${[...bits.toString(2).padStart(128, "0")].reverse().join("")}`);
  const [h, c, hash] = [
    0x66e94bd4ef8a2c3b884cfa59ca342b2en,
    0x0388dace60b6a392f328c2b971b2fe78n,
    0x5e2ec746917062882c85b0685353deb7n,
  ].map(block);
  const xs = pack(128, [h, c]);
  assert.equal(nf.slices({ field: "Gf128" }).product(xs), hash);
  nf.slice.toNim128(xs, xs);
  const out = pack(128, [nf.slices({ field: "Nim128" }).product(xs)]);
  nf.slice.toGf128(out, out);
  assert.deepEqual(out, pack(128, [hash]));
});

for (const backend of nf.backends()) {
  test(`Gf128 multiplies polynomials and embeds Nim64, on ${backend}`, () => {
    const [on, random] = [nf.slices({ backend, field: "Gf128" }), randomness(6)];
    const column = (bits) => Array.from({ length: WINDOW / 16 + 21 }, () => random(bits));
    const [a, b, narrow] = [column(128), column(128), column(64)];
    const [xs, embedded] = [pack(128, a), pack(128, narrow)];
    on.mulAssign(xs, pack(128, b));
    const expected = a.map((a, i) => productModulo((1n << 128n) | 0x87n, a, b[i]));
    assert.deepEqual(xs, pack(128, expected));
    on.toGf128(embedded, embedded);
    assert.equal(on.dotSubfield(xs, pack(64, narrow)), on.dot(xs, embedded));
  });
}

test("Gf64 by tables agrees with Gf64 by planes", () => {
  const random = randomness(4);
  const given = BigUint64Array.from({ length: 4096 }, () => random(64));
  const [planes, tables] = nf.backends().map((backend) => {
    const [on, xs] = [nf.slices({ backend, field: "Gf64" }), given.slice()];
    on.sqrt(xs);
    on.mulAssign(xs, given);
    return xs;
  });
  assert.deepEqual(tables, planes);
});

test("bytes at any offset are little-endian elements, the last padded with zeros", () => {
  nf.slice.sum(new Uint8Array(WINDOW).fill(255));
  const bytes = Uint8Array.of(99, 5, 0, 0, 0, 0, 0, 0, 0, 1, 2).subarray(1);
  assert.equal(nf.slice.evaluateBytes(bytes, 77), 5n ^ product(0x201n, 77n));
});

test("overlapping arrays are read before they are written", () => {
  const random = randomness(3);
  const whole = Buffer.from(Array.from({ length: 3 * WINDOW }, () => Number(random(8))));
  for (const [out, a] of [
    [whole.subarray(1), whole.subarray(0, -1)],
    [whole, whole],
  ]) {
    const expected = nf.mul(a, a);
    nf.slice.mul(out, a, a);
    assert.deepEqual(new Uint8Array(out), expected);
  }
  const xs = Uint8Array.of(1, 2);
  nf.slice.combine(xs, [xs, xs], [1, 1]);
  assert.deepEqual(xs, Uint8Array.of(1, 2));
});

test("overlap is seen between two shared buffers on the same memory", () => {
  const random = randomness(5);
  const buffer = new SharedArrayBuffer(3 * WINDOW);
  const [whole, alias] = [buffer, structuredClone(buffer)].map((bytes) => new Uint8Array(bytes));
  whole.set(whole.map(() => Number(random(8))));
  const [out, a] = [whole.subarray(1), alias.subarray(0, -1)];
  const [before, expected] = [a.slice(), nf.mul(a, a)];
  nf.slice.mul(out, a, a);
  assert.deepEqual(out, expected);
  whole.set(before);
  nf.slice.combine(whole, [alias, alias], [1, 1]);
  assert.deepEqual(a, before);
});

test("slices still work after the module's memory has grown", () => {
  const xs = Uint8Array.of(6);
  nf.slice.scale(xs, 1);
  new nf.ReedSolomon(1, 1).encode([new Uint8Array(32 << 20)]);
  nf.slice.scale(xs, 13);
  assert.equal(xs[0], 15);
});

test("a bad argument is named, and nothing is written", () => {
  const xs = Uint8Array.of(1, 2);
  for (const [call, message] of [
    [
      () => nf.slice.mulAssign(xs, new Uint8Array(3)),
      /^RangeError: b: expected 2 elements, found 3/,
    ],
    [() => nf.slice.mulAssign(xs, new Uint16Array(2)), /^TypeError: b: expected an array of Nim8/],
    [() => nf.slice.mulAssign(xs, [1, 2]), /^TypeError: b: .* found Array/],
    [() => nf.slice.square(new Int8Array(2)), /found Int8Array/],
    [() => nf.slice.scale(xs, 256), /^RangeError: c: does not fit in 8 bits/],
    [() => nf.slice.pow(xs, 2n ** 64n), /exponent: does not fit/],
    [() => nf.slice.combine(xs, [xs, xs], [2]), /weights: expected 2/],
    [() => nf.slice.combine(xs, [xs, new Uint8Array(1)], [2, 2]), /terms\[1\]/],
    [() => nf.slice.addScaledSubfield(xs, new Uint16Array(2), 2), /subfield of Nim8/],
    [() => nf.slice.toGf64(xs, xs), /expected a BigUint64Array/],
    [() => nf.slices({ field: "Nim128" }).sum(new BigUint64Array(3)), /two words/],
    [() => nf.slice.toGf128(new BigUint64Array(3), new BigUint64Array(3)), /two words/],
    [() => nf.slices({ field: "Nim7" }), /^RangeError: field/],
    [() => nf.slices({ feild: "Gf64" }), /no option "feild"/],
    [() => nf.mul(xs, 3), /^TypeError: b/],
  ]) {
    assert.throws(call, message);
  }
  assert.deepEqual(xs, Uint8Array.of(1, 2));
});
