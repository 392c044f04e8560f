import * as native from "../wasm/nimfield.js";
import { backendIndex } from "./backends.js";
import { list, natural, options, text, typeName, wrongType } from "./checks.js";
import { bytes } from "./elements.js";
import { Recipe } from "./engine.js";

/** Whose parity a code reads and writes, byte for byte. */
export type Format = "nimfield" | "backblaze" | "isa-l" | "zfec" | "leopard";

export interface CodeOptions {
  /** One of `backends()`. The default is the fastest, and other libraries' formats need that. */
  backend?: string;
  /** The default is `"nimfield"`. */
  format?: Format;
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

/** An erasure code: any `dataShards` of the shards rebuild the rest. Shards are equally long. */
export class ReedSolomon {
  readonly dataShards: number;
  readonly parityShards: number;
  readonly format: Format;
  readonly #recipe: Recipe<native.Code>;

  constructor(dataShards: number, parityShards: number, settings: CodeOptions = {}) {
    this.dataShards = Number(natural("dataShards", dataShards, 32));
    this.parityShards = Number(natural("parityShards", parityShards, 32));
    const { backend: name, format = "nimfield" } = options("options", settings, [
      "backend",
      "format",
    ]);
    const backend = backendIndex(name);
    text("format", format);
    this.format = format;
    const { dataShards: data, parityShards: parity } = this;
    this.#recipe = Recipe.of(() => new native.Code(backend, format, data, parity));
  }

  /** The parity shards. */
  encode(data: readonly Uint8Array[]): Uint8Array[] {
    const shards = shardsOf("data", data);
    return this.#recipe.use((code) => code.encode(shards));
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

  /** As `reconstruct`, but it also mends damage at unknown places. The given arrays are only read. */
  correct(shards: Stripe): Correction {
    const [all, lost] = filled(shards);
    const { wrong, mended } = this.#recipe.use((code) => code.correct(all, lost));
    return { shards: replace(all, [...lost, ...wrong], mended), wrong };
  }

  /** Whether the parity is that of the data. */
  verify(data: readonly Uint8Array[], parity: readonly Uint8Array[]): boolean {
    const shards = [shardsOf("data", data), shardsOf("parity", parity)] as const;
    return this.#recipe.use((code) => code.verify(...shards));
  }
}
