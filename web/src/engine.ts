// Starts workers. Their script and the compiled module are fetched once, so none needs the network.

const CANNOT_FETCH = "the engine could not be downloaded; check the connection, and reload";
const CANNOT_START = "the engine did not start; it needs a browser with WebAssembly SIMD";

interface Engine {
  /** The address of a copy of the script. */
  url: string;
  module: ArrayBuffer;
}

async function file(name: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

async function download(): Promise<Engine | undefined> {
  try {
    const [script, module] = await Promise.all([file("worker.js"), file("nimfield_bg.wasm")]);
    return { url: URL.createObjectURL(new Blob([script], { type: "text/javascript" })), module };
  } catch {
    return undefined;
  }
}

let downloaded = download();

/** A worker that is ready for a request. */
export async function startWorker(): Promise<Worker> {
  const engine = (await downloaded) ?? (await (downloaded = download()));
  if (engine === undefined) throw new Error(CANNOT_FETCH);
  return new Promise((resolve, reject) => {
    const worker = new Worker(engine.url, { type: "module" });
    worker.postMessage(engine.module);
    worker.onmessage = () => resolve(worker);
    worker.onerror = () => {
      worker.terminate();
      reject(new Error(CANNOT_START));
    };
  });
}
