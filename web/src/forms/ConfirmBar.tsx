import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** The words for each choice of the bar's form that is made, and lies behind or below the bar. */
function chosenBelow(bar: HTMLElement) {
  const edge = bar.getBoundingClientRect().top;
  const chosen = bar.closest("form")?.querySelectorAll<HTMLElement>("[data-chosen]") ?? [];
  const below = [...chosen].filter(
    (choice) =>
      !choice.closest("details:not([open])") && choice.getBoundingClientRect().bottom > edge,
  );
  return below.map(({ dataset }) => dataset.chosen).join(" · ");
}

/** The foot of a form. It stays in sight, and while it hides the rest, says what is chosen there. */
export function ConfirmBar({ children }: { children: ComponentChildren }) {
  const end = useRef<HTMLDivElement>(null);
  const bar = useRef<HTMLDivElement>(null);
  const [hiding, setHiding] = useState(false);
  const [chosen, setChosen] = useState("");
  useLayoutEffect(() => {
    const marker = end.current as HTMLElement;
    function note(hides: boolean) {
      setHiding(hides);
      // Measured now, the words are drawn in the same frame as their line.
      if (hides && bar.current) setChosen(chosenBelow(bar.current));
    }
    const sight = new IntersectionObserver((seen) => {
      const { isIntersecting, boundingClientRect } = seen.at(-1) as IntersectionObserverEntry;
      note(!isIntersecting && boundingClientRect.top > innerHeight / 2);
    });
    sight.observe(marker);
    // That observer speaks after the first frame, so a dialog would be drawn twice as it opens.
    const first = requestAnimationFrame(() => {
      const edge = marker.closest(".dialog-body")?.getBoundingClientRect().bottom;
      if (edge && marker.getBoundingClientRect().top > edge) note(true);
    });
    return () => {
      sight.disconnect();
      cancelAnimationFrame(first);
    };
  }, []);
  useEffect(() => {
    const measure = () => setChosen(hiding && bar.current ? chosenBelow(bar.current) : "");
    measure();
    const listening = new AbortController();
    for (const type of ["scroll", "resize"])
      addEventListener(type, measure, { capture: true, signal: listening.signal });
    return () => listening.abort();
  });
  return (
    <>
      <div ref={end} class="form-end" />
      <div ref={bar} class="confirm">
        {hiding && (
          <p class="more-below" aria-hidden="true">
            More below{chosen && <span> · {chosen}</span>}
          </p>
        )}
        {children}
      </div>
    </>
  );
}
