import * as native from "../wasm/nimfield.js";
import { backendIndex } from "./backends.js";
import { list, natural, options } from "./checks.js";
import { bytes } from "./elements.js";
import { Recipe } from "./engine.js";

function shardsOf(name: string, shards: readonly Uint8Array[]): Uint8Array[] {
  return list(name, shards).map((shard, index) => bytes(`${name}[${index}]`, shard));
}

/** An erasure code: any `dataShards` of the shards rebuild the rest. Shards are equally long. */
export class ReedSolomon {
  readonly dataShards: number;
  readonly parityShards: number;
  readonly #recipe: Recipe<native.Code>;

  constructor(dataShards: number, parityShards: number, settings: { backend?: string } = {}) {
    this.dataShards = Number(natural("dataShards", dataShards, 32));
    this.parityShards = Number(natural("parityShards", parityShards, 32));
    const backend = backendIndex(options("options", settings, ["backend"]).backend);
    const { dataShards: data, parityShards: parity } = this;
    this.#recipe = Recipe.of(() => new native.Code(backend, data, parity));
  }

  /** The parity shards. */
  encode(data: readonly Uint8Array[]): Uint8Array[] {
    const shards = shardsOf("data", data);
    return this.#recipe.use((code) => code.encode(shards));
  }

  /** All the shards, data first, from a list of them with `null` for each that is lost. */
  reconstruct(shards: readonly (Uint8Array | null | undefined)[]): Uint8Array[] {
    const given = list("shards", shards);
    const lost = given.flatMap((shard, index) => (shard == null ? [index] : []));
    // What stands in a lost shard's place is never read, but must be as long as the rest.
    const filler = given.find((shard) => shard != null) ?? new Uint8Array();
    const all = shardsOf(
      "shards",
      given.map((shard) => shard ?? filler),
    );
    const rebuilt = this.#recipe.use((code) => code.rebuild(all, Uint32Array.from(lost)));
    rebuilt.forEach((shard, index) => {
      all[lost[index] as number] = shard;
    });
    return all;
  }

  /** Whether the parity is that of the data. */
  verify(data: readonly Uint8Array[], parity: readonly Uint8Array[]): boolean {
    const shards = [shardsOf("data", data), shardsOf("parity", parity)] as const;
    return this.#recipe.use((code) => code.verify(...shards));
  }
}
