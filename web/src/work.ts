// The one owner of the user's work. An entry of the history chooses a section, and the entries that
// the page's own links made share their work, so Back and Forward change none of it. Any other
// address brings work of its own.

/** What an entry of the history holds as its state, which outlives a reload. */
interface Work {
  id: string;
  /** Of two copies, the one with the higher revision is the later. */
  revision: number;
  /** Every key, as in an address. */
  query: string;
}

/** Firefox refuses an address of 1 MiB, and Chromium cannot reload one of 2 MiB. */
const LONGEST_ADDRESS = 1_000_000;
const RETRY_MS = 1000;

const latest = new Map<string, Work>();
let work: Work;
let isSaved = true;
let retry: number | undefined;
let listener = (): void => {};

/** `undefined` puts a key back to its default, and a list repeats its key. */
export type Changes = Record<string, string | string[] | undefined>;

export function changed(query: string, changes: Changes): string {
  const keys = new URLSearchParams(query);
  for (const [key, values = []] of Object.entries(changes)) {
    keys.delete(key);
    for (const value of [values].flat()) keys.append(key, value);
  }
  return keys.toString();
}

function viewOf(query: string): string | undefined {
  return new URLSearchParams(query).get("view") ?? undefined;
}

/** The address of some work, or only of its section if the work is too long. */
export function hashOf(query: string): string {
  return `#${query.length > LONGEST_ADDRESS ? changed("", { view: viewOf(query) }) : query}`;
}

/** The tab's storage serves the entries that are reached after the page has been unloaded. */
function stored<T>(key: string): T | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(key) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Fails if the storage is full or forbidden. The history holds much more. */
function store(key: string, value: unknown): boolean {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** If an entry changes just as a reload begins, Chromium loads its old address, with no state. */
function overtakenByReload(query: string): Work | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const replaced = stored<Work>("replaced");
  return navigation?.type === "reload" && replaced?.query === query ? replaced : undefined;
}

function save(): void {
  clearTimeout(retry);
  latest.set(work.id, work);
  isSaved = store(`work ${work.id}`, work);
  if (!isAddress(work.query)) store("replaced", { ...work, revision: 0, query: addressed() });
  try {
    history.replaceState(work, "", hashOf(work.query));
  } catch {
    // Browsers refuse a burst of changes, some by throwing and others in silence.
  }
  if ((history.state as Work | null)?.revision === work.revision) isSaved = true;
  else retry = setTimeout(save, RETRY_MS);
  listener();
}

/** Takes up the latest copy of the work that the present entry of the history belongs to. */
function arrive(present?: Work): void {
  const query = addressed();
  const view = viewOf(query);
  const isOwnLink = present && [present.query, changed(present.query, { view })].some(isAddress);
  const known = present ? (isOwnLink ? present : undefined) : overtakenByReload(query);
  const entry = (history.state as Work | null) ??
    known ?? { id: String(Math.random()), revision: 0, query };
  const found = [latest.get(entry.id), stored<Work>(`work ${entry.id}`)].reduce<Work>(
    (later, copy) => (copy && copy.revision > later.revision ? copy : later),
    entry,
  );
  work = found;
  change(viewOf(found.query) === view ? undefined : { view });
}

function addressed(): string {
  return location.hash.slice(1);
}

function isAddress(query: string): boolean {
  return hashOf(query) === (location.hash || "#");
}

export function change(changes?: Changes): void {
  const query = changes ? changed(work.query, changes) : work.query;
  work = { id: work.id, revision: work.revision + 1, query };
  save();
}

export function currentWork(): { id: string; query: string; isLinked: boolean; isSaved: boolean } {
  return { ...work, isLinked: work.query.length <= LONGEST_ADDRESS, isSaved };
}

export function follow(hear: () => void): void {
  listener = hear;
}

/** Takes up the work of the page's address, and of each later one. */
export function open(): void {
  // Unlike hashchange, popstate comes with the change, so no timer can run in between.
  addEventListener("popstate", () => arrive(work));
  addEventListener("pageshow", ({ persisted }) => persisted && arrive(work));
  arrive();
}
