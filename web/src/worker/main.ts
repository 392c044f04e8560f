// The worker, which alone loads the package. So no computation ever holds up the page.

import { operands } from "./calculator.js";
import { hint, look, reply, spell } from "./play.js";
import { race } from "./speed.js";
import { entry, table } from "./tables.js";
import { worksheet } from "./worksheet.js";

/** A task may report how far it has come. */
const TASKS = { operands, worksheet, table, entry, look, spell, reply, hint, race };

export type TaskName = keyof typeof TASKS;
export type Argument<N extends TaskName> = Parameters<(typeof TASKS)[N]>[0];
export type Outcome<N extends TaskName> = ReturnType<(typeof TASKS)[N]>;

export interface Request {
  name: TaskName;
  argument: unknown;
}

export interface Message {
  value?: unknown;
  /** What the task threw. */
  refusal?: string;
  /** Why there was no worker to run it. */
  fault?: string;
  isLast: boolean;
}

type Task = (argument: unknown, report: (value: unknown) => void) => unknown;

function send(message: Message): void {
  postMessage(message);
}

onmessage = ({ data: { name, argument } }: MessageEvent<Request>) => {
  try {
    const value = (TASKS[name] as Task)(argument, (value) => send({ value, isLast: false }));
    send({ value, isLast: true });
  } catch (error) {
    send({ refusal: (error as Error).message, isLast: true });
  }
};

// The time to start the package must not count as the first job's.
postMessage("ready");
