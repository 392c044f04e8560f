import * as native from "../wasm/nimfield.js";
import { text } from "./checks.js";
import { call } from "./engine.js";

/** The names of the back ends, fastest first. */
export function backends(): string[] {
  return call(native.backends);
}

export function backendIndex(name: string | undefined): number {
  if (name === undefined) return 0;
  text("backend", name);
  return call(() => native.findBackend(name));
}
