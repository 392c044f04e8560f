// Impartial games. Positions and moves are text, as the command line has them.

import * as native from "../wasm/nimfield.js";
import { type Integer, natural, options, text } from "./checks.js";
import { Recipe } from "./engine.js";

/** How far a search may go before it throws. The default is a billion positions and 900 MiB. */
export interface Budget {
  positions?: Integer;
  /** In bytes. No more than 1 GiB is used. */
  memory?: Integer;
}

export interface Analysis {
  /** The Grundy value, or `null` in misère play and where theory gives only the winner. */
  grundy: bigint | null;
  firstPlayerWins: boolean;
  winningMoves: string[];
  /** False if the position is too large to list all winning moves. */
  listsEveryMove: boolean;
}

/** The pieces of a position. Rows have `.` for a free cell, `#` for a blocked one, and `W` or `B`. */
export type Board = { heaps: bigint[] } | { rows: string[] } | { edges: [bigint, bigint][] };

/** The values repeat every `length` heaps, from the heap `preperiod` on. */
export interface Period {
  length: number;
  preperiod: number;
}

function limits(budget: Budget): [positions?: number, memory?: number] {
  const { positions, memory } = options("budget", budget, ["positions", "memory"]);
  const count = (name: string, value?: Integer): number | undefined =>
    value === undefined ? undefined : Number(natural(name, value));
  return [count("positions", positions), count("memory", memory)];
}

/** A position of any game, or a sum of them. It never changes: `play` gives a new one. */
export class Game {
  readonly #recipe: Recipe<native.Position>;

  /** Reads a position such as `nim 3 4 5`, `cram 3x6` or `nim 3 + octal 0.77 5 --misere`. */
  constructor(position: string) {
    const given: unknown = position;
    if (given instanceof Recipe) {
      this.#recipe = given as Recipe<native.Position>;
    } else {
      text("position", position);
      this.#recipe = Recipe.of(() => new native.Position(position));
    }
  }

  static #wrap(recipe: Recipe<native.Position>): Game {
    return new Game(recipe as unknown as string);
  }

  /** Who wins, and how. */
  analyse(budget: Budget = {}): Analysis {
    const most = limits(budget);
    return this.#recipe.use((game) => game.analyse(...most) as Analysis);
  }

  /** The Grundy value alone, which takes less search. */
  grundy(budget: Budget = {}): bigint {
    const most = limits(budget);
    return this.#recipe.use((game) => game.grundy(...most));
  }

  /** A winning move if there is one, and otherwise any move; `null` when the game is over. */
  bestMove(budget: Budget = {}): string | null {
    const most = limits(budget);
    return this.#recipe.use((game) => game.bestMove(...most)) ?? null;
  }

  /** The legal moves, as they are needed: a heap can have 2^64 - 1. */
  *moves(): Generator<string, void> {
    for (let done = 0; ;) {
      const count = Math.min(Math.max(done, 64), 1 << 20);
      const more = this.#recipe.use((game) => game.moves(done, count));
      if (more.length === 0) return;
      yield* more;
      done += more.length;
    }
  }

  /** The position after a move. */
  play(move: string): Game {
    text("move", move);
    return Game.#wrap(this.#recipe.derive((game) => game.play(move)));
  }

  /** A legal move as `moves` spells it, however it was typed. */
  parseMove(move: string): string {
    text("move", move);
    return this.#recipe.use((game) => game.normalise(move));
  }

  /** A legal move in plain words. */
  describe(move: string): string {
    text("move", move);
    return this.#recipe.use((game) => game.describe(move));
  }

  /** Independent games whose sum this is, where the game knows how to fall apart. */
  parts(): Game[] | null {
    const parts = this.#recipe.derive((game) => game.parts());
    const length = parts.use((all) => all.count());
    if (length === undefined) return null;
    return Array.from({ length }, (_, index) => Game.#wrap(parts.derive((all) => all.get(index))));
  }

  /** Lines that show a learner where the value comes from, where a theory gives it. */
  explain(): string | null {
    return this.#recipe.use((game) => game.explain()) ?? null;
  }

  /** What a player may do in a turn. */
  howToPlay(): string | null {
    return this.#recipe.use((game) => game.rules()) ?? null;
  }

  /** How to type a move. */
  moveHelp(): string {
    return this.#recipe.use((game) => game.moveHelp());
  }

  /** The pieces of Nim, Cram, Northcott's game or Hackenbush; `null` past 2^20 cells. */
  board(): Board | null {
    return this.#recipe.use((game) => game.board() as Board | null);
  }

  /** The position as `new Game` reads it, at any size. */
  text(): string {
    return this.#recipe.use((game) => game.text());
  }

  /** A drawing in text. */
  toString(): string {
    return this.#recipe.use((game) => game.draw());
  }
}

/** The values of the single heaps of a heap game. */
export class Sequence {
  readonly #recipe: Recipe<native.HeapValues>;
  /** So that no budget pays again for values that the cache has dropped. */
  #known = 0n;

  /** Reads rules such as `octal 0.77`, `subtract 1,3,4` or `grundy`. */
  constructor(rules: string) {
    text("rules", rules);
    this.#recipe = Recipe.of(() => new native.HeapValues(rules, this.#known));
  }

  /** The value of one heap. Once a period is proved, any heap is answered at once. */
  grundy(heap: Integer, budget: Budget = {}): bigint {
    const [size, most] = [natural("heap", heap, 64), limits(budget)];
    try {
      return this.#recipe.use((values) => values.grundy(size, ...most));
    } finally {
      this.#known = this.#recipe.use((values) => values.known());
    }
  }

  /** The period, if the values so far prove one. */
  period(): Period | null {
    return this.#recipe.use((values) => values.period() as Period | null);
  }
}
