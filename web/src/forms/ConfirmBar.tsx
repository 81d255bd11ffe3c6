import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

/** The foot of a form. It stays in sight, and says so while it hides the rest of the form. */
export function ConfirmBar({ children }: { children: ComponentChildren }) {
  const end = useRef<HTMLDivElement>(null);
  const [hiding, setHiding] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => {
      const { isIntersecting, boundingClientRect } = seen.at(-1) as IntersectionObserverEntry;
      setHiding(!isIntersecting && boundingClientRect.top > innerHeight / 2);
    });
    observer.observe(end.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      <div ref={end} class="form-end" />
      <div class="confirm">
        {hiding && (
          <p class="more-below" aria-hidden="true">
            More below
          </p>
        )}
        {children}
      </div>
    </>
  );
}
