/** A call needed more memory than there is. The package and all its objects still work. */
export class OutOfMemoryError extends Error {
  override readonly name = "OutOfMemoryError";
}
