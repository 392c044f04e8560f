import { type Board, Game } from "nimfield";

/** A start in the package's text, and the moves since. */
export interface Match {
  start: string;
  moves: string[];
}

export interface Scene {
  start: string;
  /** The moves up to the first illegal one, whose fault is `refusal`. */
  played: { move: string; words: string }[];
  refusal?: string;
  firstBoard: Board | null;
  board: Board | null;
  drawing: string;
  /** The whole position, without the game's name and options. A large drawing has gaps. */
  text: string;
  /** All of them, on any board that is drawn. */
  legal: string[];
  rules: string | null;
  moveHelp: string;
}

export interface Reply {
  move: string;
  isGuess: boolean;
}

export interface Hint {
  /** A winning move, if there is one. */
  move?: string;
  verdict: string;
  reason: string;
  /** The theory's own account of the lost position. */
  working: string | null;
}

const MOST_LISTED = 1000;
/** Enough for theory, and too little for a search that would be noticed. */
const GLANCE = { positions: 50_000 };
/** About a second of search. */
const QUICK = { positions: 2_000_000 };
/** What a phone can spare. */
const PATIENT = { memory: 256 << 20 };

function firstMoves(game: Game): string[] {
  const moves: string[] = [];
  for (const move of game.moves()) if (moves.push(move) === MOST_LISTED) break;
  return moves;
}

function replay({ start, moves }: Match): Game {
  return moves.reduce((game, move) => game.play(move), new Game(start));
}

function withinBudget<T>(search: () => T): T | undefined {
  try {
    return search();
  } catch {
    return undefined;
  }
}

export function look({ start, moves }: Match): Scene {
  let game = new Game(start);
  const [firstBoard, rules] = [game.board(), game.howToPlay()];
  const played: Scene["played"] = [];
  let refusal: string | undefined;
  try {
    for (const move of moves) {
      played.push({ move: game.parseMove(move), words: game.describe(move) });
      game = game.play(move);
    }
  } catch (error) {
    refusal = (error as Error).message;
  }
  return {
    start,
    played,
    refusal,
    firstBoard,
    board: game.board(),
    drawing: game.toString(),
    text: game.text().replace(/^\w+ | --.*/g, ""),
    legal: firstMoves(game),
    rules,
    moveHelp: game.moveHelp(),
  };
}

/** A typed move as the package spells it. An illegal one throws. */
export function spell(offer: Match & { move: string }): string {
  return replay(offer).parseMove(offer.move);
}

export function reply(match: Match): Reply {
  const game = replay(match);
  const best = withinBudget(() => game.bestMove(QUICK));
  if (best) return { move: best, isGuess: false };
  const legal = firstMoves(game);
  return { move: legal[Math.floor(Math.random() * legal.length)] as string, isGuess: true };
}

/** Why whoever must move in `lost` loses. */
function whyLost(lost: Game, subject: string, isMisere: boolean): Pick<Hint, "reason" | "working"> {
  if (lost.moves().next().done) return { reason: "No move is left.", working: null };
  const working = lost.explain();
  if (isMisere)
    return {
      reason: `${subject} is lost: whoever moves from it can be made to move last.`,
      working,
    };
  const parts = lost.parts() ?? [];
  const worth = (part: Game): string => `∗${part.grundy(QUICK)}`;
  const values = parts.length > 1 ? (withinBudget(() => parts.map(worth)) ?? []) : [];
  const value =
    values.length > 1
      ? `${subject} falls into ${values.length} separate parts, worth ${values.join(" + ")} = 0.`
      : `${subject} is worth 0.`;
  return {
    reason: `${value} Every move makes that nonzero, and can be answered back to 0.`,
    working,
  };
}

/** A full analysis would list every winning move. Best play keeps the winner, and costs far less. */
function moverWins(game: Game): boolean {
  const known = withinBudget(() => game.analyse(GLANCE));
  return known ? known.firstPlayerWins : !moverWins(game.play(game.bestMove(PATIENT) as string));
}

export function hint(match: Match): Hint {
  const game = replay(match);
  const isMisere = match.start.endsWith("--misere");
  const move = game.bestMove(PATIENT) as string;
  const next = game.play(move);
  if (moverWins(next)) {
    return {
      verdict: "No move wins against best play.",
      ...whyLost(game, "This position", isMisere),
    };
  }
  return {
    move,
    verdict: `To win, ${game.describe(move)}.`,
    ...whyLost(next, "What is left", isMisere),
  };
}
