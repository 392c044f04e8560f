import type { JSX } from "preact";

import { type BoardProps, Drawing, Grid, type Square, classes, smallRows } from "./board.js";

export function NorthcottBoard({
  scene,
  isYours,
  isYourTurn,
  hinted,
  play,
}: BoardProps): JSX.Element {
  const rows = smallRows(scene);
  if (!rows) return <Drawing scene={scene} />;
  const isWhiteYours = isYours(scene.start.endsWith("black") ? 1 : 0);
  const contents: Record<string, string> = {
    W: isWhiteYours ? "your white piece" : "the machine's white piece",
    B: isWhiteYours ? "the machine's black piece" : "your black piece",
  };
  const square = (mark: string, row: number, column: number): Square => {
    const move = `${row} ${column}`;
    const isLegal = isYourTurn && scene.legal.includes(move);
    return {
      label: `Row ${row}, column ${column}: ${contents[mark] ?? "free"}`,
      class: classes({
        white: mark === "W",
        black: mark === "B",
        open: isLegal,
        hinted: move === hinted,
        last: move === scene.played.at(-1)?.move,
      }),
      choose: isLegal ? () => play(move) : undefined,
    };
  };
  const squares = rows.map((marks, row) =>
    [...marks].map((mark, column) => square(mark, row + 1, column + 1)),
  );
  return <Grid label="Board" class="cells northcott" rows={squares} />;
}
