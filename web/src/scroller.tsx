import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A box for one child that may be too wide. It says so, since a phone shows no scroll bar. */
export function Scroller(props: JSX.HTMLAttributes<HTMLDivElement>): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [isCut, setCut] = useState(false);
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setCut(element.scrollWidth > element.clientWidth));
    for (const watched of [element, ...element.children]) observer.observe(watched);
    return () => observer.disconnect();
  });
  return (
    <>
      {isCut && <div class="note more">Scroll sideways for the rest ↔</div>}
      <div {...props} ref={box} />
    </>
  );
}
