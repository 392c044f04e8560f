// What the tests compare with. It shares nothing with the package.

/** The nim product, by the rules of the Fermat powers. */
export function product(a, b) {
  if (a < 2n || b < 2n) return a * b;
  let half = 1n;
  while ((a | b) >> (2n * half)) half *= 2n;
  const mask = (1n << half) - 1n;
  const [low, high] = [product(a & mask, b & mask), product(a >> half, b >> half)];
  const cross = product((a & mask) ^ (a >> half), (b & mask) ^ (b >> half));
  return ((cross ^ low) << half) ^ low ^ product(high, 1n << (half - 1n));
}

/** A seeded stream of integers of this many bits. */
export function randomness(seed) {
  let state = BigInt(seed);
  return (bits) => {
    let value = 0n;
    for (let have = 0; have < bits; have += 32) {
      state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
      value = (value << 32n) | (state >> 32n);
    }
    return BigInt.asUintN(bits, value);
  };
}

/** The product of polynomials over GF(2), modulo one that is given with its top term. */
export function productModulo(modulus, a, b) {
  let sum = 0n;
  for (; b > 0n; b >>= 1n) {
    if (b & 1n) sum ^= a;
    a <<= 1n;
    if ((a ^ modulus) < a) a ^= modulus;
  }
  return sum;
}

/** In Wiedemann's tower X X = Y X + 1, where Y is the X of the level below, or at first 1. */
export function towerProduct(bits, a, b) {
  if (a < 2n || b < 2n) return a * b;
  const half = bits / 2n;
  const [a0, a1, b0, b1] = [a, b].flatMap((x) => [x % (1n << half), x >> half]);
  const times = (p, q) => towerProduct(half, p, q);
  const high = times(a1, b1);
  const sum = times(a0, b0) ^ high;
  return ((times(a0 ^ a1, b0 ^ b1) ^ sum ^ times(high, 1n << (half / 2n))) << half) ^ sum;
}

/** A typed array of these elements. One of 128 bits is two words, the low one first. */
export function pack(bits, values) {
  if (bits === 128) return BigUint64Array.from(values.flatMap((x) => [x, x >> 64n]));
  if (bits === 64) return BigUint64Array.from(values);
  return { 8: Uint8Array, 16: Uint16Array, 32: Uint32Array }[bits].from(values, Number);
}
