import { rgb } from "d3-color";
import { interpolateViridis } from "d3-scale-chromatic";
import { add, mul, slice } from "nimfield";

export type Kind = "products" | "sums" | "powers";

export interface Table {
  kind: Kind;
  size: number;
  /** One pixel for each entry. */
  picture: ImageData;
  rows: (Uint16Array | bigint[])[];
  largest: string;
}

export interface Entry {
  kind: Kind;
  row: number;
  column: number;
  value: string;
}

const LEVELS = 256;

const PALETTE = new Uint32Array(
  Uint8Array.from(
    Array.from({ length: LEVELS }, (_, level) => {
      const { r, g, b } = rgb(interpolateViridis(level / (LEVELS - 1)));
      return [r, g, b, 255];
    }).flat(),
  ).buffer,
);

function valueAt(kind: Kind, row: number, column: number): bigint {
  if (kind === "powers") return mul(1n << BigInt(row), 1n << BigInt(column));
  return kind === "sums" ? add(row, column) : mul(row, column);
}

function rowsOf(kind: Kind, size: number): Table["rows"] {
  const headings = Uint16Array.from({ length: size }, (_, index) => index);
  return Array.from(headings, (row) => {
    if (kind === "powers") return Array.from(headings, (column) => valueAt(kind, row, column));
    if (kind === "sums") return add(headings, new Uint16Array(size).fill(row));
    const products = headings.slice();
    slice.scale(products, row);
    return products;
  });
}

export function table({ kind, size }: Pick<Table, "kind" | "size">): Table {
  const rows = rowsOf(kind, size);
  let largest: bigint | number = 0;
  for (const row of rows) for (const value of row) if (value > largest) largest = value;

  // Products of powers span many octaves, so a linear scale would be nearly all dark.
  const height = (value: bigint | number): number =>
    kind === "powers" ? Math.log2(Number(value)) : Number(value);
  const scale = (LEVELS - 1) / Math.max(height(largest), 1);
  const picture = new ImageData(size, size);
  const pixels = new Uint32Array(picture.data.buffer);
  let next = 0;
  for (const row of rows) {
    for (const value of row) pixels[next++] = PALETTE[Math.round(height(value) * scale)] as number;
  }
  return { kind, size, picture, rows, largest: String(largest) };
}

export function entry({ kind, row, column }: Omit<Entry, "value">): Entry {
  return { kind, row, column, value: String(valueAt(kind, row, column)) };
}
