// The names that a line of the calculator sets and uses.

/** Stands for every spelling of the last result. */
export const LAST = "ans";

export interface Mention {
  name: string;
  start: number;
  end: number;
  isBracketed: boolean;
}

/** The variable that a line sets, if any, and the text that gives its value. */
export function split(text: string): { target?: string; source: string } {
  const [assignment = "", target] = /^\s*([\p{Lu}\p{Ll}\d_]+)\s*=/u.exec(text) ?? [];
  return { target, source: text.slice(assignment.length) };
}

/** Every word that may be a variable whose value the line needs. */
export function mentions(text: string): Mention[] {
  const { source } = split(text);
  const found: Mention[] = [];
  let depth = 0;
  for (const { 0: word, index } of source.matchAll(/[\p{Lu}\p{Ll}\d_]+|[[\]]/gu)) {
    const start = text.length - source.length + index;
    if (word === "[" || word === "]") depth += word === "[" ? 1 : -1;
    else if (!/^\d/.test(word)) {
      const name = /^(ans|_)$/i.test(word) ? LAST : word;
      found.push({ name, start, end: start + word.length, isBracketed: depth > 0 });
    }
  }
  return found;
}
