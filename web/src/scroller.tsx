import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A box for one child that may be too wide. It says so, since a phone shows no scroll bar. */
export function Scroller(props: JSX.HTMLAttributes<HTMLDivElement>): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [isCut, setCut] = useState(false);
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    // The width of an upright scroll bar, which a style sheet cannot measure.
    const measure = (): void =>
      element.style.setProperty("--bar", `${element.offsetWidth - element.clientWidth}px`);
    measure();
    const observer = new ResizeObserver(() => {
      setCut(element.scrollWidth > element.clientWidth);
      // A change of size from within an observer is an error.
      requestAnimationFrame(measure);
    });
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
