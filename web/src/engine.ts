// Starts workers. Their script and the compiled module are fetched once, so none needs the network.

/** A slow download may take any time, as long as it is never silent for this long. */
const SILENCE_S = 15;

const CANNOT_FETCH = "the engine could not be downloaded";
const STALLED = `the download of the engine hangs: nothing came for ${SILENCE_S} seconds`;
const IS_PAGE =
  "a web page came in place of the engine; the network may want you to sign in, or the host may lack the file";
const CANNOT_START =
  "the engine did not start; its download is damaged, or the browser lacks WebAssembly SIMD";

export interface Engine {
  /** The address of a copy of the script. */
  url: string;
  module: ArrayBuffer;
}

async function file(name: string, cache: RequestCache): Promise<Blob> {
  const stalled = new AbortController();
  let timer: number | undefined;
  const hear = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), 1000 * SILENCE_S);
  };
  const chunks: BlobPart[] = [];
  let response: Response;
  try {
    hear();
    response = await fetch(new URL(name, import.meta.url), { cache, signal: stalled.signal });
    const write = (chunk: BlobPart): void => {
      hear();
      chunks.push(chunk);
    };
    await response.body?.pipeTo(new WritableStream({ write }));
  } catch (cause) {
    const message = stalled.signal.aborted ? STALLED : `${CANNOT_FETCH}; check the connection`;
    throw new Error(message, { cause });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Error(`${CANNOT_FETCH}: the host answered ${response.status}`);
  const body = new Blob(chunks, { type: "text/javascript" });
  if (body.size === 0) throw new Error(`${CANNOT_FETCH}: the host sent an empty file`);
  // A host may take the type from the file's name, so only the content tells.
  if (/^\s*</.test(await body.slice(0, 1024).text())) throw new Error(IS_PAGE);
  return body;
}

async function download(cache: RequestCache): Promise<Engine> {
  const [script, module] = await Promise.all([
    file("worker.js", cache),
    file("nimfield_bg.wasm", cache),
  ]);
  return { url: URL.createObjectURL(script), module: await module.arrayBuffer() };
}

let downloaded: Promise<Engine> | undefined;

/** After a failure it downloads again, and not from the cache, which may hold the bad answer. */
export function fetchEngine(cache: RequestCache = "reload"): Promise<Engine> {
  if (downloaded === undefined) {
    downloaded = download(cache);
    downloaded.catch(() => (downloaded = undefined));
  }
  return downloaded;
}

void fetchEngine("default");

/** A worker that is ready for a request. */
export function startWorker(engine: Engine): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(engine.url, { type: "module" });
    worker.postMessage(engine.module);
    worker.onmessage = () => resolve(worker);
    worker.onerror = () => {
      worker.terminate();
      downloaded = undefined;
      reject(new Error(CANNOT_START));
    };
  });
}
