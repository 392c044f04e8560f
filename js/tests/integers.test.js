import assert from "node:assert/strict";
import { test } from "node:test";

import * as nf from "nimfield";

import { product, randomness } from "./reference.js";

test("small products are the least values that Conway's definition leaves", () => {
  for (let a = 0; a < 20; a++) {
    for (let b = 0; b < 20; b++) {
      const excluded = new Set();
      for (let x = 0; x < a; x++) {
        for (let y = 0; y < b; y++) excluded.add(nf.mul(x, b) ^ nf.mul(a, y) ^ nf.mul(x, y));
      }
      let least = 0n;
      while (excluded.has(least)) least++;
      assert.equal(nf.mul(a, b), least);
    }
  }
});

test("arithmetic agrees with the reference on both sides of each word boundary", () => {
  const random = randomness(1);
  for (const bits of [1, 8, 53, 63, 64, 65, 128, 129, 500]) {
    const [a, b] = [random(bits) | (1n << BigInt(bits - 1)), random(bits)];
    assert.equal(nf.add(a, b), a ^ b);
    assert.equal(nf.mul(a, b), product(a, b));
    assert.equal(nf.div(product(a, b), a), b);
    assert.equal(product(nf.inverse(a), a), 1n);
    assert.equal(nf.square(a), product(a, a));
    assert.equal(nf.sqrt(product(b, b)), b);
    assert.equal(product(nf.pow(a, -2), nf.pow(a, 3n)), a);
  }
});

test("every entry of the 16-bit tables is right", () => {
  const images = Array.from({ length: 16 }, (_, bit) => product(1n << BigInt(bit), 12345n));
  for (let a = 0; a < 1 << 16; a++) {
    const expected = images.reduce((sum, image, bit) => ((a >> bit) & 1 ? sum ^ image : sum), 0n);
    assert.equal(nf.mul(a, 12345), expected);
  }
});

test("every entry of the tables of squares and roots is right", () => {
  for (let shift = 0n; shift < 64n; shift += 8n) {
    for (let byte = 0n; byte < 256n; byte++) {
      const a = (byte << shift) | (1n << ((shift + 40n) % 64n));
      assert.equal(nf.square(a), nf.mul(a, a));
      assert.equal(nf.square(nf.sqrt(a)), a);
    }
  }
});

test("a Fermat power of 65,537 bits squares to three halves of itself", () => {
  const fermat = 1n << 65536n;
  assert.equal(nf.mul(fermat, fermat), (3n * fermat) / 2n);
  assert.equal(nf.pow(6, 2n ** 128n), 6n);
});

test("bad integers throw, and the module works afterwards", () => {
  assert.throws(() => nf.mul(-1n, 2n), { name: "RangeError", message: "a: cannot be negative" });
  for (const inexact of [1.5, NaN, 2 ** 53])
    assert.throws(() => nf.add(1, inexact), /^RangeError: b/);
  for (const other of ["6", null, undefined, [6], true])
    assert.throws(() => nf.sqrt(other), TypeError);
  for (const call of [() => nf.div(1, 0), () => nf.inverse(0n), () => nf.pow(0, -1)]) {
    assert.throws(call, { name: "Error", message: "division by zero" });
  }
  assert.equal(nf.mul(6n, 13n), 15n);
});

test("the calculator gives a bigint, or text for a transfinite value", () => {
  assert.equal(nf.eval("[2^64] * [2^64]"), 27670116110564327424n);
  assert.equal(nf.evaluate("w^3"), 2n);
  assert.equal(nf.evaluate(`(${nf.evaluate("1 / (w + 1)")}) * (w + 1)`), 1n);
  const calculator = new nf.Calculator();
  calculator.evaluate("x = 6 * 13");
  assert.equal(calculator.evaluate("x + ans + 1"), 1n);
});

test("the place of a fault counts as JavaScript's strings do", () => {
  assert.throws(() => nf.evaluate("ω ⊗ 1 / 0"), {
    name: "Error",
    message: "division by zero",
    position: 6,
  });
  assert.throws(() => nf.evaluate(6), TypeError);
});
