// The compiled code trusts its arguments' types, so each is checked here first.

/** An integer: a `bigint`, or a `number` that is exact. */
export type Integer = bigint | number;

export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name}: expected ${wanted}, found ${typeName(value)}`);
}

export function integer(name: string, value: unknown): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value !== "number") throw wrongType(name, "a bigint or a number", value);
  if (Number.isSafeInteger(value)) return BigInt(value);
  throw new RangeError(`${name}: ${value} is not an exact integer; from 2^53 on, use a bigint`);
}

export function natural(name: string, value: unknown, bits?: number): bigint {
  const checked = integer(name, value);
  if (checked < 0n) throw new RangeError(`${name}: cannot be negative`);
  if (bits !== undefined && BigInt.asUintN(bits, checked) !== checked) {
    throw new RangeError(`${name}: does not fit in ${bits} bits`);
  }
  return checked;
}

export function text(name: string, value: unknown): string {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  return value;
}

export function oneOf<T extends string>(name: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  throw new RangeError(`${name}: expected one of ${choices.join(", ")}`);
}

export function list<T>(name: string, value: readonly T[]): T[] {
  if (typeName(value) !== "Array") throw wrongType(name, "an array", value);
  // Spreading turns holes into `undefined`, which the next check sees.
  return [...value];
}

/** An object with no other keys than these, so that a misspelt option is not ignored. */
export function options<T extends object>(name: string, value: T, keys: (keyof T & string)[]): T {
  if (typeName(value) !== "Object") throw wrongType(name, "an object", value);
  const unknown = Object.keys(value).find((key) => !(keys as string[]).includes(key));
  if (unknown === undefined) return value;
  throw new TypeError(`${name}: there is no option "${unknown}", only ${keys.join(" and ")}`);
}
