/** The build puts the bytes of the WebAssembly module here. */
declare module "compiled-module" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
