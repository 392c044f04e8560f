// The answers to the calculator's lines. The page keeps them, so they outlive any worker, and a line
// is computed again only when its text or a value that it uses has changed.

import { useLayoutEffect } from "preact/hooks";

import { type Job, useJob } from "../job.js";
import type { Answer, Question, Value } from "../worker/worksheet.js";
import { LAST, mentions, split } from "./names.js";

/** The variables at some line. `null` is a value that is still to come. */
export type Scope = Map<string, Value | null>;

/** It has neither part while it waits for a value that it uses. */
export interface Line {
  question?: Question;
  answer?: Answer;
}

/** How many answers stay beyond those in use, for an edit that is taken back. */
const SPARE = 200;

/** The least recently used comes first. */
const answers = new Map<string, Answer>();

function remember(key: string, answer: Answer): void {
  answers.delete(key);
  answers.set(key, answer);
}

export function forgetAllBut(inUse: number): void {
  for (const key of answers.keys()) if (answers.size > inUse + SPARE) answers.delete(key);
}

export function lookUp(text: string, scope: Scope): Line {
  const question: Question = { text, known: [] };
  for (const name of new Set(mentions(text).map(({ name }) => name))) {
    const value = scope.get(name);
    if (value === null) return {};
    if (value) question.known.push([name, value]);
  }
  const key = JSON.stringify(question);
  const answer = answers.get(key);
  if (answer) remember(key, answer);
  return { question, answer };
}

/** Sets the line's variable and `ans`, unless the line is known to have no value. */
export function assign(text: string, { answer }: Line, scope: Scope): void {
  if (answer && answer.value === undefined) return;
  const value = answer?.value ? { value: answer.value, isInteger: answer.isInteger } : null;
  scope.set(LAST, value).set(split(text).target ?? LAST, value);
}

/** Computes the line's answer if that is missing, and calls `learnt` when `lookUp` has it. */
export function useAnswer({ question, answer }: Line, learnt: () => void): Job<Answer> {
  const job = useJob("worksheet", question && !answer ? question : null);
  const found = job.state === "done" ? job.value : undefined;
  useLayoutEffect(() => {
    if (!found) return;
    remember(JSON.stringify(question), found);
    learnt();
  }, [found]);
  return job;
}
