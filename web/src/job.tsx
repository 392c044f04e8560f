// A task of the worker, as the state of a component.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { once } from "./clicks.js";
import { FleetingButton, sentence } from "./controls.js";
import type { Argument, Message, Outcome, Request, TaskName } from "./worker/main.js";
import { submit } from "./workers.js";

export interface Job<T> {
  /** The latest outcome, which stays while the next is on its way, so that nothing flickers. */
  value?: T;
  /** Why the task refused its argument. */
  refusal?: string;
  /** Why the task could not be run at all. */
  fault?: string;
  /** Only in the state "done" is `value` the whole outcome for the present argument. */
  state: "idle" | "running" | "cancelled" | "done";
  /** Whether it has been unfinished for long enough to notice. */
  isSlow: boolean;
  /** Whether it is slow and `value` belongs to an earlier argument, so must not pass for the answer. */
  isStale: boolean;
  cancel: () => void;
  restart: () => void;
}

/** Work this short is over before a notice could be read. */
const QUIET_MS = 200;

export function useIsSlow(isUnfinished: boolean): boolean {
  const [isSlow, setSlow] = useState(false);
  useLayoutEffect(() => {
    setSlow(false);
    if (!isUnfinished) return;
    const timer = setTimeout(setSlow, QUIET_MS, true);
    return () => clearTimeout(timer);
  }, [isUnfinished]);
  return isSlow && isUnfinished;
}

type Hearer = (message: Message) => void;

const running = new Map<string, { controller: AbortController; hearers: Set<Hearer> }>();

/** Starts a job, or joins the same one if it is running. It stops when all have left it. */
function join(request: Request, hear: Hearer): () => void {
  const key = JSON.stringify(request);
  const job = running.get(key) ?? { controller: new AbortController(), hearers: new Set() };
  if (!running.has(key)) {
    running.set(key, job);
    submit(request, job.controller.signal, (message) => {
      if (message.isLast) running.delete(key);
      for (const hear of job.hearers) hear(message);
    });
  }
  job.hearers.add(hear);
  return () => {
    job.hearers.delete(hear);
    // Another component may take the job over in the same rendering.
    queueMicrotask(() => {
      if (job.hearers.size > 0 || running.get(key) !== job) return;
      running.delete(key);
      job.controller.abort();
    });
  };
}

/** Runs the task whenever its argument changes, unless that is `null`. */
export function useJob<N extends TaskName>(name: N, argument: Argument<N> | null): Job<Outcome<N>> {
  const [attempt, setAttempt] = useState(0);
  const [cancelled, setCancelled] = useState<string>();
  const [latest, setLatest] = useState<Message & { key?: string }>({ isLast: false });
  const key = JSON.stringify([argument, attempt]);
  const isCancelled = cancelled === key;

  useLayoutEffect(() => {
    if (!isCancelled) setCancelled(undefined);
    if (argument === null || isCancelled) return;
    return join({ name, argument }, (message) => setLatest({ ...message, key }));
  }, [key, isCancelled]);

  const unfinished = isCancelled ? "cancelled" : "running";
  const isDone = latest.key === key && latest.isLast;
  const state = argument === null ? "idle" : isDone ? "done" : unfinished;
  const isSlow = useIsSlow(state === unfinished);
  const { refusal, fault } = isSlow || state === "idle" ? ({} as Partial<Message>) : latest;
  return {
    value: latest.value as Outcome<N> | undefined,
    refusal,
    fault,
    state,
    isSlow,
    isStale: isSlow && latest.key !== key,
    cancel: () => setCancelled(key),
    restart: () => setAttempt(attempt + 1),
  };
}

interface ProgressProps {
  job: Job<unknown>;
  doing: string;
  /** Whether the caller shows a refusal, at the field that caused it. */
  isRefusalShown?: boolean;
}

/** Says that a job is running, or why it stopped, and lets it be cancelled and started again. */
export function Progress({ job, doing, isRefusalShown }: ProgressProps): JSX.Element {
  const fault = job.fault ?? (isRefusalShown ? undefined : job.refusal);
  const isRunning = job.state === "running";
  return (
    <p class="progress" role="status" tabIndex={-1}>
      {(job.isSlow || fault !== undefined) && (
        <>
          {fault !== undefined ? (
            <span class="fault">{sentence(fault)}</span>
          ) : (
            <span class={isRunning ? "running" : ""}>{isRunning ? `${doing}…` : "Cancelled."}</span>
          )}
          <FleetingButton onClick={once(isRunning ? job.cancel : job.restart)}>
            {isRunning ? "Cancel" : "Start again"}
          </FleetingButton>
        </>
      )}
    </p>
  );
}
