// node run.mjs MODULE: runs the module's `main`, which must return 6 * 13.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
assert.equal(instance.exports.main(0, 0), 15);
console.log("6 * 13 = 15 on wasm32");
