import assert from "node:assert/strict";
import { test } from "node:test";

import { Basis, mul } from "nimfield";

import { pack, product, productModulo, randomness, towerProduct } from "./reference.js";

test("the field of AES has the product of FIPS 197, with or without the top term", () => {
  for (const modulus of [0x11b, 0x1b]) {
    const aes = Basis.polynomial("Nim8", modulus);
    assert.equal(aes.fromNimber(mul(aes.toNimber(0x57), aes.toNimber(0x83))), 0xc1n);
  }
});

for (const [bits, tail] of [
  [8, 0x1dn],
  [16, 0x2dn],
  [32, 0x8dn],
  [64, 0x1bn],
  [128, 0x87n],
]) {
  const [field, modulus] = [`Nim${bits}`, (1n << BigInt(bits)) | tail];
  for (const [name, make, times] of [
    [
      "a polynomial basis",
      () => Basis.polynomial(field, modulus),
      (a, b) => productModulo(modulus, a, b),
    ],
    ["Wiedemann's tower", () => Basis.wiedemann(field), (a, b) => towerProduct(BigInt(bits), a, b)],
  ]) {
    test(`${name} of ${field} keeps products, and converts arrays as it does elements`, () => {
      const [basis, random] = [make(), randomness(bits)];
      // More than one piece of 32 KiB.
      const integers = Array.from({ length: (8 << 15) / bits + 21 }, () => random(bits));
      const nimbers = integers.map((integer) => basis.toNimber(integer));
      for (let i = 1; i < 9; i++) {
        assert.equal(
          basis.fromNimber(product(nimbers[0], nimbers[i])),
          times(integers[0], integers[i]),
        );
      }
      const xs = pack(bits, integers).fill(bits < 64 ? 0 : 0n);
      basis.toNimbers(xs, pack(bits, integers));
      assert.deepEqual(xs, pack(bits, nimbers));
      basis.fromNimbers(xs, xs);
      assert.deepEqual(xs, pack(bits, integers));
    });
  }
}

test("a bad argument is named, and nothing is written", () => {
  const [basis, xs, wide] = [Basis.wiedemann("Nim8"), Uint8Array.of(7, 9), new Uint16Array(2)];
  for (const [call, message] of [
    [() => Basis.polynomial("Nim8", 0x101), /^Error: the modulus is reducible/],
    [() => Basis.polynomial("Nim8", 0x21b), /^Error: the modulus has degree 9/],
    [() => Basis.polynomial("Nim8", (1n << 128n) | 0x1bn), /^RangeError: modulus/],
    [() => Basis.polynomial("Nim128", (1n << 129n) | 0x87n), /^RangeError: modulus/],
    [() => Basis.polynomial("Nim8"), /^TypeError: modulus/],
    [() => Basis.wiedemann("Gf64"), /^RangeError: field/],
    [() => basis.toNimber(256), /^RangeError: integer: does not fit in 8 bits/],
    [() => basis.toNimbers(xs, new Uint8Array(3)), /^RangeError: out: expected 3 elements/],
    [() => basis.fromNimbers(wide, wide), /^TypeError: xs: expected an array of Nim8/],
  ]) {
    assert.throws(call, message);
  }
  assert.deepEqual(xs, Uint8Array.of(7, 9));
});
