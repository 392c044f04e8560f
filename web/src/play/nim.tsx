import type { Board } from "nimfield";
import type { JSX } from "preact";

import { type BoardProps, Drawing, Grid, type Square, classes, numbersIn } from "./board.js";

const MOST_HEAPS = 20;
const MOST_COUNTERS = 40;

function heapsOf(board: Board | null): number[] {
  return board && "heaps" in board ? board.heaps.map(Number) : [];
}

export function NimBoard({ scene, isYourTurn, hinted, play }: BoardProps): JSX.Element {
  const [first, heaps] = [heapsOf(scene.firstBoard), heapsOf(scene.board)];
  if (first.length > MOST_HEAPS || first.some((size) => size > MOST_COUNTERS))
    return <Drawing scene={scene} />;
  const [hintedHeap, hintedTake = 0] = numbersIn(hinted);
  const [lastHeap, lastTake = 0] = numbersIn(scene.played.at(-1)?.move);

  const counter = (heap: number, place: number): Square => {
    const take = (heaps[heap - 1] ?? 0) - place;
    const move = `${heap} ${take}`;
    const isLegal = scene.legal.includes(move);
    return {
      label:
        take > 0
          ? `Take ${take} from heap ${heap}, leaving ${place}`
          : `Heap ${heap}, counter ${place + 1}: taken`,
      class: classes({
        taken: take <= 0,
        "out-of-reach": take > 0 && !isLegal,
        last: take <= 0 && heap === lastHeap && -take < lastTake,
        hinted: take > 0 && heap === hintedHeap && take <= hintedTake,
      }),
      choose: isYourTurn && isLegal ? () => play(move) : undefined,
    };
  };
  const rows = first.map((size, index) =>
    Array.from({ length: size }, (_, place) => counter(index + 1, place)),
  );
  const heading = (row: number): JSX.Element => (
    <>
      Heap {row + 1} <small>{heaps[row]} left</small>
    </>
  );
  return <Grid label="Heaps" class="nim" rows={rows} heading={heading} />;
}
