// The work as the sections see it: keys and their text, as after the # of the page's address.

import { type Changes, change, changed, hashOf } from "./work.js";

export interface Address {
  get: (key: string, otherwise: string) => string;
  list: (key: string) => string[];
  /** One of the keys of `choices`, by default the first. */
  choice: <K extends string>(key: string, choices: Record<K, unknown>) => K;
  set: (changes: Changes) => void;
  link: (changes: Changes) => string;
}

export function addressOf(query: string): Address {
  const keys = new URLSearchParams(query);
  return {
    get: (key, otherwise) => keys.get(key) ?? otherwise,
    list: (key) => keys.getAll(key),
    choice<K extends string>(key: string, choices: Record<K, unknown>) {
      const names = Object.keys(choices) as K[];
      return names.find((name) => name === keys.get(key)) ?? (names[0] as K);
    },
    set: change,
    link: (changes) => hashOf(changed(query, changes)),
  };
}
