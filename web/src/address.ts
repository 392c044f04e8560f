// The page's state, which lives after the # of its address. The browser's history is the truth.

import { useLayoutEffect, useState } from "preact/hooks";

/** `undefined` puts a key back to its default, and a list repeats its key. */
type Changes = Record<string, string | string[] | undefined>;

export interface Address {
  get: (key: string, otherwise: string) => string;
  list: (key: string) => string[];
  /** One of the keys of `choices`, by default the first. */
  choice: <K extends string>(key: string, choices: Record<K, unknown>) => K;
  set: (changes: Changes) => void;
  link: (changes: Changes) => string;
}

const RETRY_MS = 1000;

/** Browsers refuse a burst of changes. The last one waits here, while the user stays on its entry. */
let refused: { hash: string; timer: number } | undefined;

function forgetRefused(): void {
  clearTimeout(refused?.timer);
  refused = undefined;
}

function write(hash: string): void {
  forgetRefused();
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Some browsers refuse by throwing, and others in silence.
  }
  if (location.hash !== hash) refused = { hash, timer: setTimeout(write, RETRY_MS, hash) };
}

function present(): string {
  return refused?.hash ?? location.hash;
}

function changed(hash: string, changes: Changes): string {
  const keys = new URLSearchParams(hash.slice(1));
  for (const [key, values = []] of Object.entries(changes)) {
    keys.delete(key);
    for (const value of [values].flat()) keys.append(key, value);
  }
  return `#${keys.toString()}`;
}

export function useAddress(): Address {
  const [hash, setHash] = useState(present);
  useLayoutEffect(() => {
    const follow = (): void => {
      forgetRefused();
      setHash(present());
    };
    // Unlike hashchange, popstate comes with the change, so no timer can run in between.
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  const keys = new URLSearchParams(hash.slice(1));
  return {
    get: (key, otherwise) => keys.get(key) ?? otherwise,
    list: (key) => keys.getAll(key),
    choice<K extends string>(key: string, choices: Record<K, unknown>) {
      const names = Object.keys(choices) as K[];
      return names.find((name) => name === keys.get(key)) ?? (names[0] as K);
    },
    set(changes) {
      write(changed(present(), changes));
      setHash(present());
    },
    link: (changes) => changed(hash, changes),
  };
}
