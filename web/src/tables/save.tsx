// A table as a file.

import type { JSX } from "preact";

import type { Table } from "../worker/tables.js";

/** Viewers blur a picture that they enlarge, so a small table gets several pixels to an entry. */
const LEAST_SIDE = 1024;

function png({ size, picture }: Table): Promise<Blob> {
  const small = new OffscreenCanvas(size, size);
  small.getContext("2d")?.putImageData(picture, 0, 0);
  const side = size * Math.ceil(LEAST_SIDE / size);
  const large = new OffscreenCanvas(side, side);
  const context = large.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, side, side);
  return large.convertToBlob();
}

/** Every field is digits, but for the empty corner, so none needs quotes. */
function csv({ kind, rows }: Table): Blob {
  const headings = rows.map((_, index) => (kind === "powers" ? 1n << BigInt(index) : index));
  const lines = rows.map((row, index) => `${headings[index]},${row.join()}\r\n`);
  return new Blob([`,${headings.join()}\r\n`, ...lines], { type: "text/csv" });
}

const FORMATS = { png, csv };

/** The latest file's address. It lives until the next, since a browser may ask before it saves. */
let saved = "";

async function save(table: Table, format: keyof typeof FORMATS): Promise<void> {
  const file = await FORMATS[format](table);
  URL.revokeObjectURL(saved);
  saved = URL.createObjectURL(file);
  const download = `nim-${table.kind}-${table.size}.${format}`;
  Object.assign(document.createElement("a"), { href: saved, download }).click();
}

export function Save({ table, isStale }: { table: Table; isStale: boolean }): JSX.Element {
  return (
    <div class="settings">
      {(["png", "csv"] as const).map((format) => (
        <button aria-disabled={isStale} onClick={() => isStale || void save(table, format)}>
          Save as {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}
