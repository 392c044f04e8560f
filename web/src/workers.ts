// Jobs take turns on one worker. One that runs long keeps that worker, where it can be stopped, and
// the rest go on in a new one.

import { type Engine, fetchEngine, startWorker } from "./engine.js";
import type { Message, Request } from "./worker/main.js";

const PATIENCE_MS = 100;

let queue = Promise.resolve();
let idle: Worker | undefined;

function rest(worker: Worker): void {
  idle?.terminate();
  idle = worker;
}

/** Returns when the next job may start. */
async function run(
  engine: Promise<Engine>,
  request: Request,
  signal: AbortSignal,
  tell: (message: Message) => void,
): Promise<void> {
  if (signal.aborted) return;
  const worker = idle ?? (await startWorker(await engine));
  idle = undefined;
  const ended = new Promise<true>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      tell(data);
      if (data.isLast) resolve(true);
    };
  });
  worker.postMessage(request);
  const late = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  if (await Promise.race([ended, late])) return rest(worker);

  const stop = (): void => worker.terminate();
  if (signal.aborted) return stop();
  signal.addEventListener("abort", stop);
  void ended.then(() => {
    signal.removeEventListener("abort", stop);
    stop();
  });
}

/** Passes on the job's messages until it ends or is aborted. */
export function submit(
  request: Request,
  signal: AbortSignal,
  hear: (message: Message) => void,
): void {
  const tell = (message: Message): void => {
    if (!signal.aborted) hear(message);
  };
  // Asked for now, so that the jobs in the queue share one download, and its failure.
  const engine = fetchEngine();
  queue = queue
    .then(() => run(engine, request, signal, tell))
    .catch(({ message }: Error) => tell({ fault: message, isLast: true }));
}
