import { type ExpressionError, evaluate } from "nimfield";

/** What a line of text is worth, or where and why it has no value. Blank text has neither. */
export interface Reading {
  text: string;
  value?: string;
  fault?: { message: string; position: number };
}

export interface Operands {
  a: Reading;
  b: Reading;
  sum?: Reading;
  product?: Reading;
  /** The binary digits of a, b and their sum, equally many, if those are finite. */
  binary?: string[];
}

export function read(text: string, valueOf = evaluate): { reading: Reading; finite?: bigint } {
  if (text.trim() === "") return { reading: { text } };
  try {
    const value = valueOf(text);
    const finite = typeof value === "bigint" ? value : undefined;
    return { reading: { text, value: String(value) }, finite };
  } catch (error) {
    const { message, position = 0 } = error as Error & Partial<ExpressionError>;
    return { reading: { text, fault: { message, position } } };
  }
}

export function operands(texts: { a: string; b: string }): Operands {
  const [a, b] = [read(texts.a), read(texts.b)];
  const readings = { a: a.reading, b: b.reading };
  const [x, y] = [a.reading.value, b.reading.value];
  if (x === undefined || y === undefined) return readings;

  const [sum, product] = [read(`(${x}) + (${y})`), read(`(${x}) * (${y})`)];
  const results = { ...readings, sum: sum.reading, product: product.reading };
  const rows = [a, b, sum].flatMap(({ finite }) => finite?.toString(2) ?? []);
  if (rows.length < 3) return results;
  const width = Math.max(...rows.map((row) => row.length));
  return { ...results, binary: rows.map((row) => row.padStart(width, "0")) };
}
