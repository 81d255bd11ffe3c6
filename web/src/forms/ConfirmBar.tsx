import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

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
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => {
      const { isIntersecting, boundingClientRect } = seen.at(-1) as IntersectionObserverEntry;
      const hides = !isIntersecting && boundingClientRect.top > innerHeight / 2;
      setHiding(hides);
      // Measured now, the words are drawn in the same frame as their line.
      if (hides && bar.current) setChosen(chosenBelow(bar.current));
    });
    observer.observe(end.current as HTMLElement);
    return () => observer.disconnect();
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
