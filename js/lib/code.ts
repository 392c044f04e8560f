import * as native from "../wasm/nimfield.js";
import { backendIndex } from "./backends.js";
import { list, natural, options, text, typeName, wrongType } from "./checks.js";
import { bytes } from "./elements.js";
import { Recipe } from "./engine.js";

/** Whose parity a code reads and writes, byte for byte. */
export type Format = "nimfield" | "backblaze" | "isa-l" | "zfec" | "leopard";

type Row = Uint8Array | readonly number[];

export interface CodeOptions {
  /** One of `backends()`. The default is the fastest. */
  backend?: string;
  /** The default is `"nimfield"`. */
  format?: Format;
  /**
   * In place of a format: for each parity shard, a row of `dataShards` coefficients modulo 0x11d.
   * Shards are then rebuilt from any survivors that determine them, which may be more or fewer than
   * `dataShards`. `correct` mends nothing, and throws if a shard is lost or seen to be wrong.
   */
  matrix?: readonly Row[];
}

export interface Correction {
  /** All the shards, data first. Those that were lost or wrong are new arrays. */
  shards: Uint8Array[];
  /** The numbers of the shards that were there but wrong, ascending. */
  wrong: number[];
}

/** All the shards, data first, with `null` for each that is lost. */
type Stripe = readonly (Uint8Array | null | undefined)[];

function shardsOf(name: string, shards: readonly Uint8Array[]): Uint8Array[] {
  return list(name, shards).map((shard, index) => bytes(`${name}[${index}]`, shard));
}

/** A whole list of shards, and the numbers of the lost ones. */
function filled(shards: Stripe): [all: Uint8Array[], lost: Uint32Array] {
  const given = list("shards", shards);
  const lost = given.flatMap((shard, index) => (shard == null ? [index] : []));
  // What stands in a lost shard's place is never read, but must be as long as the rest.
  const filler = given.find((shard) => shard != null) ?? new Uint8Array();
  const all = given.map((shard) => shard ?? filler);
  return [shardsOf("shards", all), Uint32Array.from(lost)];
}

function replace(
  all: Uint8Array[],
  numbers: ArrayLike<number>,
  shards: Uint8Array[],
): Uint8Array[] {
  shards.forEach((shard, index) => {
    all[numbers[index] as number] = shard;
  });
  return all;
}

function shardNumbers(name: string, numbers: Iterable<number>): Uint32Array {
  return Uint32Array.from(numbers, (number) => Number(natural(name, number, 32)));
}

/** A copy of the rows, end to end. The library cannot see where a row ends. */
function joined(matrix: readonly Row[], width: number): Uint8Array {
  const rows = list("matrix", matrix).map((row, index) => {
    const name = `matrix[${index}]`;
    const values = ArrayBuffer.isView(row) ? Array.from(bytes(name, row)) : list(name, row);
    if (values.length !== width) {
      throw new RangeError(`${name}: expected ${width} coefficients, found ${values.length}`);
    }
    return values.map((value) => Number(natural(`a coefficient in ${name}`, value, 8)));
  });
  return Uint8Array.from(rows.flat());
}

/** An erasure code: any `dataShards` of the shards rebuild the rest. Shards are equally long. */
export class ReedSolomon {
  readonly dataShards: number;
  readonly parityShards: number;
  readonly format: Format | "matrix";
  readonly #recipe: Recipe<native.Code>;

  constructor(dataShards: number, parityShards: number, settings: CodeOptions = {}) {
    this.dataShards = Number(natural("dataShards", dataShards, 32));
    this.parityShards = Number(natural("parityShards", parityShards, 32));
    const given = options("options", settings, ["backend", "format", "matrix"]);
    const backend = backendIndex(given.backend);
    const { dataShards: data, parityShards: parity } = this;
    if (given.matrix === undefined) {
      const { format = "nimfield" } = given;
      text("format", format);
      this.format = format;
      this.#recipe = Recipe.of(() => new native.Code(backend, format, data, parity));
    } else {
      if (given.format !== undefined) {
        throw new TypeError("options: give a format or a matrix, and not both");
      }
      const matrix = joined(given.matrix, data);
      this.format = "matrix";
      this.#recipe = Recipe.of(() => native.Code.withMatrix(backend, data, parity, matrix));
    }
  }

  /** The parity shards. */
  encode(data: readonly Uint8Array[]): Uint8Array[] {
    const shards = shardsOf("data", data);
    return this.#recipe.use((code) => code.encode(shards));
  }

  /**
   * New parity shards: `parity` plus the share of the data shard with the number `shard`. Starting
   * from zeros, one call for each data shard, in any order, gives those of `encode`.
   */
  accumulate(shard: number, data: Uint8Array, parity: readonly Uint8Array[]): Uint8Array[] {
    const number = Number(natural("shard", shard, 32));
    const shards = [bytes("data", data), shardsOf("parity", parity)] as const;
    return this.#recipe.use((code) => code.accumulate(number, ...shards));
  }

  /** All the shards, data first, from a list of them with `null` for each that is lost. */
  reconstruct(shards: Stripe): Uint8Array[] {
    const [all, lost] = filled(shards);
    const rebuilt = this.#recipe.use((code) => code.rebuild(all, lost));
    return replace(all, lost, rebuilt);
  }

  /** Only the shards numbered in `wanted`, in that order, from at least `dataShards` others. */
  recover(survivors: ReadonlyMap<number, Uint8Array>, wanted: readonly number[]): Uint8Array[] {
    if (typeName(survivors) !== "Map") throw wrongType("survivors", "a Map", survivors);
    const known = shardNumbers("a key of survivors", survivors.keys());
    const shards = Array.from(survivors, ([key, shard]) => bytes(`survivors.get(${key})`, shard));
    const missing = shardNumbers("a number in wanted", list("wanted", wanted));
    return this.#recipe.use((code) => code.recover(shards, known, missing));
  }

  /**
   * As `reconstruct`, but it also mends wrong shards: up to half as many as the parity shards less the
   * lost ones. Worse damage that looks like light damage to other data goes unnoticed.
   */
  correct(shards: Stripe): Correction {
    return this.#correct(shards, false);
  }

  /** As `correct`, but for each position on its own. It takes heavy damage for light more often. */
  correctSymbols(shards: Stripe): Correction {
    return this.#correct(shards, true);
  }

  #correct(shards: Stripe, bySymbols: boolean): Correction {
    const [all, lost] = filled(shards);
    const { wrong, mended } = this.#recipe.use((code) => code.correct(all, lost, bySymbols));
    return { shards: replace(all, [...lost, ...wrong], mended), wrong };
  }

  /** Whether the parity is that of the data. */
  verify(data: readonly Uint8Array[], parity: readonly Uint8Array[]): boolean {
    const shards = [shardsOf("data", data), shardsOf("parity", parity)] as const;
    return this.#recipe.use((code) => code.verify(...shards));
  }
}
