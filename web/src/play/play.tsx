// Choosing a game and its start.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Address } from "../address.js";
import { Choice, TextField } from "../controls.js";
import { Progress, useJob } from "../job.js";
import type { BoardProps } from "./board.js";
import { CramBoard } from "./cram.js";
import { HackenbushBoard } from "./hackenbush.js";
import { Match } from "./match.js";
import { NimBoard } from "./nim.js";
import { NorthcottBoard } from "./northcott.js";

interface About {
  title: string;
  position: string;
  format: string;
  pointing: string;
  Board: (props: BoardProps) => JSX.Element;
}

const GAMES = {
  nim: {
    title: "Nim",
    position: "3 4 5",
    format: "The sizes of the heaps.",
    pointing: "Choose a counter to take it and all after it.",
    Board: NimBoard,
  },
  cram: {
    title: "Cram",
    position: "4x5",
    format: "A size such as 4x5, or rows with . for a free cell and # for a blocked one.",
    pointing: "Choose one cell, then the other.",
    Board: CramBoard,
  },
  northcott: {
    title: "Northcott",
    position: "W.....B. ..W..B.. .W.....B W...B...",
    format: "Rows of dots, each with one W and one B.",
    pointing: "Choose the cell to slide to.",
    Board: NorthcottBoard,
  },
  hackenbush: {
    title: "Hackenbush",
    position: "0-1 1-2 1-3 3-4 3-5 0-6 0-7 6-8 7-8 8-9 0-10 10-11 11-11",
    format: "Edges between numbered vertices, where 0 is the ground.",
    pointing: "Choose the edge.",
    Board: HackenbushBoard,
  },
} satisfies Record<string, About>;

const ENDINGS = { normal: { title: "Wins" }, misere: { title: "Loses (misère)" } };
const PLAYERS = { you: { title: "You" }, machine: { title: "The machine" } };

interface Settings {
  game: keyof typeof GAMES;
  position?: string;
  first: keyof typeof PLAYERS;
  ending: keyof typeof ENDINGS;
  most: string;
}

const LARGEST_HEAP = 2n ** 64n - 1n;

/** The start in the package's text, which spare spaces do not change. */
function startOf({ game, position = GAMES[game].position, ending, most }: Settings): string {
  const start = `${game} ${position.trim().replace(/ +/g, " ")}`;
  if (game !== "nim") return start;
  const limit = most.trim() === "" ? "" : ` --max-take ${most.trim()}`;
  return `${start}${limit}${ending === "misere" ? " --misere" : ""}`;
}

/** What the package would take for other rules than the page shows. It names any other fault. */
const SUM_OR_OPTION = /(^|\s)\+(\s|$)|--(misere|max-take)/;

function faultsOf({ game, position = "", most }: Settings): { position?: string; most?: string } {
  const isCount = /^\s*\d+\s*$/.test(most) && BigInt(most) > 0n && BigInt(most) <= LARGEST_HEAP;
  const isLimit = game !== "nim" || most.trim() === "" || isCount;
  return {
    position: SUM_OR_OPTION.test(position) ? "type one position, with no sum or option" : undefined,
    most: isLimit ? undefined : `the most to take is a whole number from 1 to ${LARGEST_HEAP}`,
  };
}

/**
 * Moves the present game to keys such as `cram.moves`, and brings the chosen one back from its own.
 * Who began goes with the moves, since it says whose they are.
 */
function changeGame(address: Address, from: Settings["game"], to: Settings["game"]): void {
  const read = (key: string): string | undefined => address.list(key)[0];
  address.set({
    game: to,
    position: read(`${to}.position`),
    moves: read(`${to}.moves`),
    first: read(`${to}.first`) ?? read("first"),
    [`${to}.position`]: undefined,
    [`${to}.moves`]: undefined,
    [`${to}.first`]: undefined,
    [`${from}.position`]: read("position"),
    [`${from}.moves`]: read("moves"),
    [`${from}.first`]: read("moves") && address.choice("first", PLAYERS),
  });
}

/** The moves come back with their start, so that a slip of the finger loses no game. */
const left = new Map<string, string>();

/** As in boards.css. */
const PHONE = "(max-width: 30rem)";

export function Play({ address }: { address: Address }): JSX.Element {
  const game = address.choice("game", GAMES);
  const about: About = GAMES[game];
  const position = address.get("position", about.position);
  const first = address.choice("first", PLAYERS);
  const ending = address.choice("ending", ENDINGS);
  const most = address.get("most", "");
  const settings = { game, position, first, ending, most };
  const moves = address.get("moves", "").split(";").filter(Boolean);

  const setUp = (changes: Partial<Settings>): void => {
    const nameOf = (settings: Settings): string => `${settings.first} ${startOf(settings)}`;
    left.set(nameOf(settings), moves.join(";"));
    address.set({ ...changes, moves: left.get(nameOf({ ...settings, ...changes })) || undefined });
  };

  // A phone has no room for both the options and the board, so they fold unless one is in use.
  const [areOptionsOpen] = useState(
    !matchMedia(PHONE).matches || first !== "you" || ending !== "normal" || most !== "",
  );

  const faults = faultsOf(settings);
  const isValid = !faults.position && !faults.most;
  const job = useJob("look", isValid ? { start: startOf(settings), moves } : null);
  const scene = isValid && job.value?.start.startsWith(game) ? job.value : undefined;
  return (
    <section class="play" aria-labelledby="play">
      <h2 id="play">Play against the machine</h2>
      <Choice
        legend="Game"
        choices={GAMES}
        chosen={game}
        choose={(chosen) => changeGame(address, game, chosen)}
      />
      <details aria-label="Options" open={areOptionsOpen}>
        <summary>Options</summary>
        <div class="settings">
          <Choice
            legend="First move"
            choices={PLAYERS}
            chosen={first}
            choose={(first) => setUp({ first })}
          />
          {game === "nim" && (
            <>
              <Choice
                legend="The last counter"
                choices={ENDINGS}
                chosen={ending}
                choose={(ending) => setUp({ ending })}
              />
              <TextField
                label="Most to take"
                value={most}
                placeholder="any"
                isNumeric
                change={(most) => setUp({ most })}
                fault={faults.most}
              />
            </>
          )}
        </div>
      </details>
      <TextField
        label="Position"
        value={position}
        change={(position) => setUp({ position })}
        fault={faults.position ?? job.refusal}
      >
        {about.format}
      </TextField>
      {scene && (
        <div aria-busy={job.isStale}>
          <Match
            key={`${first} ${scene.start}`}
            scene={scene}
            isSettled={job.state === "done"}
            youBegin={first === "you"}
            isMisere={game === "nim" && ending === "misere"}
            pointing={about.pointing}
            Board={about.Board}
            setMoves={(moves) => address.set({ moves: moves.join(";") || undefined })}
          />
        </div>
      )}
      <Progress job={job} doing="Setting up" isRefusalShown />
    </section>
  );
}
