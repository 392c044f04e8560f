// One game in progress: turns, the machine's replies, hints and undo.

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { FleetingButton, TextField, sentence } from "../controls.js";
import { Progress, useJob } from "../job.js";
import { Scroller } from "../scroller.js";
import type { Scene } from "../worker/play.js";
import type { BoardProps } from "./board.js";

interface Props {
  scene: Scene;
  /** Whether the scene has caught up with the address. */
  isSettled: boolean;
  youBegin: boolean;
  isMisere: boolean;
  pointing: string;
  Board: (props: BoardProps) => JSX.Element;
  setMoves: (moves: string[]) => void;
}

/** Long enough to see one's own move before the answer. */
const PAUSE_MS = 350;

/** For a box that never shrinks. A shorter page would scroll, and move what is under the pointer. */
function useGrowingBox(): RefObject<HTMLDivElement> {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    element.style.minHeight = `${element.getBoundingClientRect().height}px`;
  });
  return box;
}

/** All that changes its height from turn to turn comes after the last control. */
export function Match({
  scene,
  isSettled,
  youBegin,
  isMisere,
  pointing,
  Board,
  setMoves,
}: Props): JSX.Element {
  const moves = scene.played.map(({ move }) => move);
  const match = { start: scene.start, moves };
  const key = JSON.stringify(match);
  const isYours = (turn: number): boolean => (turn % 2 === 0) === youBegin;
  const isOver = scene.legal.length === 0;
  const isYourTurn = !isOver && isYours(moves.length);

  const isDamaged = scene.refusal !== undefined;
  const reply = useJob("reply", isSettled && !isDamaged && !isOver && !isYourTurn ? match : null);
  const [guessed, setGuessed] = useState<string>();
  useLayoutEffect(() => {
    if (reply.state !== "done" || !reply.value) return;
    const { move, isGuess } = reply.value;
    const timer = setTimeout(() => {
      setGuessed(isGuess ? JSON.stringify({ ...match, moves: [...moves, move] }) : undefined);
      setMoves([...moves, move]);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [reply.state, key]);

  const [hinted, setHinted] = useState<string>();
  const hint = useJob("hint", hinted === key && isYourTurn ? match : null);
  const advice = hint.state === "done" ? hint : undefined;

  const [beforeRestart, setBeforeRestart] = useState<string[]>();
  const play = (move: string): void => {
    if (!isYourTurn || !isSettled) return;
    setBeforeRestart(undefined);
    setMoves([...moves, move]);
  };
  const yourLast = moves.findLastIndex((_, turn) => isYours(turn));
  const undone = yourLast >= 0 ? moves.slice(0, yourLast) : beforeRestart;
  const restart = (): void => {
    if (yourLast >= 0) setBeforeRestart(moves);
    if (moves.length === 0 && reply.state === "cancelled") reply.restart();
    setMoves([]);
  };

  const [typed, setTyped] = useState("");
  const [offered, offer] = useState<typeof match & { move: string }>();
  useLayoutEffect(() => offer(undefined), [key]);
  // Only a legal move reaches the address, and only that empties the field.
  const spelt = useJob("spell", offered ?? null);
  const verdict = spelt.state === "done" ? spelt : undefined;
  useLayoutEffect(() => {
    if (!verdict?.value || !isSettled) return;
    play(verdict.value);
    setTyped("");
  }, [verdict?.value]);

  const box = useGrowingBox();
  const last = scene.played.at(-1);
  const turn = isYourTurn ? "Your move." : "The machine is to move.";
  const ending = isYours(moves.length) === isMisere ? "You win." : "The machine wins.";

  return (
    <div class="match" ref={box}>
      <p class="rules">
        {scene.rules} Whoever moves last {isMisere ? "loses" : "wins"}. {pointing}
      </p>
      <p class="fault" role="alert" tabIndex={-1}>
        {isDamaged && (
          <>
            {sentence(`move ${moves.length + 1} in the address is not allowed: ${scene.refusal}`)}{" "}
            <FleetingButton onClick={() => setMoves(moves)}>Go on from here</FleetingButton>
          </>
        )}
      </p>
      <Scroller class="stage">
        <Board
          scene={scene}
          isYours={isYours}
          isYourTurn={isYourTurn}
          hinted={advice?.value?.move}
          play={play}
        />
      </Scroller>
      <div class="news" role="group" aria-label="News" tabIndex={0}>
        <span role="status" aria-label="Turn">
          <strong>{isOver ? ending : turn}</strong>
          {last && !isYours(moves.length - 1) && !advice && (
            <>
              {" "}
              {guessed === key
                ? "With too much to search, the machine guessed, and chose"
                : "The machine chose"}{" "}
              to {last.words}.
            </>
          )}
        </span>{" "}
        <span role="status" aria-label="Advice">
          {advice?.value && <mark>{advice.value.verdict}</mark>}
          {advice?.refusal && <mark>There is no hint for this position.</mark>}
        </span>
      </div>
      <div class="settings">
        <button
          class="primary"
          aria-disabled={!isYourTurn}
          onClick={() => (hint.state === "cancelled" ? hint.restart() : setHinted(key))}
        >
          Hint
        </button>
        <button aria-disabled={!undone} onClick={() => undone && isSettled && setMoves(undone)}>
          Undo
        </button>
        <button aria-disabled={moves.length === 0 && reply.state !== "cancelled"} onClick={restart}>
          Restart
        </button>
      </div>
      <form
        class="entry"
        onSubmit={(event) => {
          event.preventDefault();
          if (isYourTurn) offer({ ...match, move: typed });
        }}
      >
        <TextField
          label="Or type a move"
          value={typed}
          change={(text) => {
            setTyped(text);
            offer(undefined);
          }}
          placeholder={scene.legal[0]}
          fault={verdict?.refusal && `that move is not allowed: ${verdict.refusal}`}
        >
          {sentence(scene.moveHelp)} On the board, use the arrow keys and Enter.
        </TextField>
        <button aria-disabled={!isYourTurn}>Move</button>
      </form>
      <Progress
        job={isYourTurn ? hint : reply}
        doing={isYourTurn ? "Searching" : "The machine is thinking"}
        isRefusalShown={isYourTurn}
      />
      <div role="status" aria-label="Reason">
        {advice?.refusal && <div class="reason">{sentence(advice.refusal)}</div>}
        {advice?.value && (
          <div class="reason">
            {advice.value.reason}
            {advice.value.working && <pre>{advice.value.working}</pre>}
          </div>
        )}
      </div>
      <ol class="record" aria-label="Moves so far">
        {scene.played.map(({ words }, turn) => (
          <li>
            {isYours(turn) ? "You" : "The machine"}: {words}
          </li>
        ))}
      </ol>
    </div>
  );
}
