// Starts workers. Their script holds the package and is fetched once, so none needs the network.

const CANNOT_FETCH = "the engine could not be downloaded; check the connection, and reload";
const CANNOT_START = "the engine did not start; it needs a browser with WebAssembly SIMD";

async function download(): Promise<string | undefined> {
  try {
    const response = await fetch(new URL("worker.js", import.meta.url));
    if (!response.ok) return undefined;
    return URL.createObjectURL(new Blob([await response.blob()], { type: "text/javascript" }));
  } catch {
    return undefined;
  }
}

let script = download();

/** A worker that is ready for a request. */
export async function startWorker(): Promise<Worker> {
  const url = (await script) ?? (await (script = download()));
  if (url === undefined) throw new Error(CANNOT_FETCH);
  return new Promise((resolve, reject) => {
    const worker = new Worker(url, { type: "module" });
    worker.onmessage = () => resolve(worker);
    worker.onerror = () => {
      worker.terminate();
      reject(new Error(CANNOT_START));
    };
  });
}
