/** The handler of a button that turns into its opposite. It takes a double click as one click. */
export function once(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail <= 1) act();
  };
}
