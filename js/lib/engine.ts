// The compiled module. It is embedded and starts at once, so a bundler has no file to lose, and a
// worker no message.

import bytes from "compiled-module";

import * as native from "../wasm/nimfield.js";

native.initSync({ module: bytes });
