import { useLayoutEffect, useRef } from "preact/hooks";

const ZOOMS = [1.5, 1.35, 1.2, 1.1, 1, 0.9, 0.8, 0.72, 0.65, 0.58, 0.5];

/** Gives an element the largest zoom at which it fits in its parent. */
export function useFit(inputs: unknown[]) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const content = element.current;
    const frame = content?.parentElement;
    if (!content || !frame) return;
    const fit = () =>
      ZOOMS.find((zoom) => {
        content.style.setProperty("zoom", `${zoom}`);
        return frame.scrollHeight <= frame.clientHeight;
      });
    // Lazily loaded blocks arrive after the first fit.
    const changes = new MutationObserver(fit);
    changes.observe(content, { childList: true, subtree: true });
    addEventListener("resize", fit);
    fit();
    return () => {
      changes.disconnect();
      removeEventListener("resize", fit);
    };
  }, inputs);
  return element;
}
