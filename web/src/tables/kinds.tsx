// The three tables.

import type { JSX } from "preact";

import type { Kind } from "../worker/tables.js";

interface About {
  title: string;
  sign: string;
  mostAsNumbers: number;
  sizes: number[];
  remark: string;
}

export const KINDS: Record<Kind, About> = {
  products: {
    title: "Products",
    sign: "⊗",
    mostAsNumbers: 32,
    sizes: [4, 16, 64, 256, 1024, 2048],
    remark:
      "The numbers below 2, 4, 16, 256, … each form a field, so at those sizes every row but the first holds each entry once.",
  },
  sums: {
    title: "Sums",
    sign: "⊕",
    mostAsNumbers: 32,
    sizes: [4, 16, 64, 256, 1024, 2048],
    remark: "Each entry is the least number that does not stand above it or to its left.",
  },
  powers: {
    title: "Powers of two",
    sign: "⊗",
    mostAsNumbers: 16,
    sizes: [4, 8, 16, 32, 64, 128],
    remark:
      "Row i and column j hold the product of the i-th and j-th powers of two. Every other product is a nim sum of these.",
  },
};

export function operand(kind: Kind, index: number): JSX.Element {
  return kind === "powers" ? (
    <>
      2<sup>{index}</sup>
    </>
  ) : (
    <>{index}</>
  );
}
