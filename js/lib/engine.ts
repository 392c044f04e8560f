// The compiled module. It is embedded and starts at once, so a bundler has no file to lose, and a
// worker no message.

import bytes from "compiled-module";

import * as native from "../wasm/nimfield.js";
import { OutOfMemoryError } from "./errors.js";

native.initSync({ module: bytes });

/** An object in the module's memory. */
interface Compiled {
  free(): void;
}

/** The least recently used comes first. */
const cache = new Map<Recipe<Compiled>, Compiled>();
const MAX_CACHED = 1024;
const MAX_CACHED_BYTES = 32 << 20;
/** A position and its successor stay, however large they are. */
const MIN_CACHED = 2;

let windows: Uint8Array = new Uint8Array();

/** Where pieces of arrays pass through. Memory that grows leaves its old views empty. */
export function currentWindows(): Uint8Array {
  if (windows.length === 0) {
    const { buffer } = native.linearMemory();
    windows = new Uint8Array(buffer, native.windowsAddress(), 3 * native.windowBytes());
  }
  return windows;
}

/** Calls into the module, and leaves it in working order whatever happens there. */
export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    // The library returns its errors for bad input. Any other may have cut Rust code short.
    if ((error as Error).name === "Error") throw error;
    cache.clear();
    windows = new Uint8Array();
    native.__wbg_reset_state();
    if (isOutOfMemory(error as Error))
      throw new OutOfMemoryError("out of memory", { cause: error });
    throw error;
  }
}

function isOutOfMemory({ name, message }: Error): boolean {
  // A panic throws, so the one cause of this trap is a failed allocation.
  if (name === "RuntimeError") return /unreachable/i.test(message);
  return name === "OutOfMemoryError" || /capacity overflow|allocation failed/.test(message);
}

function trimCache(): void {
  const isFull = (): boolean =>
    cache.size > MIN_CACHED &&
    (cache.size > MAX_CACHED || native.allocatedBytes() > MAX_CACHED_BYTES);
  if (!isFull()) return;
  for (const [recipe, object] of cache) {
    cache.delete(recipe);
    object.free();
    if (!isFull()) return;
  }
}

/**
 * How to make a compiled object from plain values. Finalizers never run in a synchronous loop, so
 * the object itself belongs to a bounded cache, and is made again when it has left.
 */
export class Recipe<T extends Compiled> {
  readonly #make: (source: never) => T;
  readonly #source: Recipe<Compiled> | undefined;

  private constructor(make: (source: never) => T, source?: Recipe<Compiled>) {
    this.#make = make;
    this.#source = source;
    // Bad input throws now.
    call(() => this.#object());
  }

  static of<T extends Compiled>(make: () => T): Recipe<T> {
    return new Recipe(make);
  }

  /** The recipe of an object that is made from this one. */
  derive<U extends Compiled>(make: (source: T) => U): Recipe<U> {
    return new Recipe(make, this);
  }

  /** `work` must not keep the object, or use another recipe. */
  use<R>(work: (object: T) => R): R {
    return call(() => work(this.#object()));
  }

  /** A loop, since a long game would overflow the stack. */
  #object(): T {
    const chain: Recipe<Compiled>[] = [this];
    for (let last = chain[0]!; !cache.has(last) && last.#source; last = last.#source) {
      chain.push(last.#source);
    }
    let object: Compiled | undefined;
    for (const recipe of chain.reverse()) {
      object = cache.get(recipe) ?? recipe.#make(object as never);
      cache.delete(recipe);
      cache.set(recipe, object);
      trimCache();
    }
    return object as T;
  }
}
