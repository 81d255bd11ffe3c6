import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Lines } from "../story/LineView";
import { showsRoll } from "../table/panels";
import { useTable } from "../table/table";
import { lazy } from "../ui/lazy";
import { isTyping } from "../ui/viewport";
import type { Line } from "../wire/types";

const FLASH_MS = 3500;
const MOST_HANDFULS = 3;

const leadingIn = signal<Line | undefined>(undefined);
const isBrief = ({ dice = [] }: Line) => dice.length <= MOST_HANDFULS;

function inSight(element: Element | null) {
  const { top = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  return height > 0 && top > 0 && top + Math.min(height, 160) < innerHeight - 60;
}

/** Where the top bar and its banners end, in pixels. */
const underBars = () => document.querySelector("main")?.getBoundingClientRect().top ?? 0;

/** On a phone, what has just happened. A roll that would go unseen shows briefly over the page. */
export function Latest() {
  const { story, layout } = useTable();
  const card = useRef<HTMLElement>(null);
  const [flash, setFlash] = useState<Line | undefined>(undefined);
  const fresh = story.fresh.value;
  useEffect(() => {
    const roll = fresh.findLast(({ dice }) => dice?.length);
    const busy = isTyping() || document.querySelector("[data-tab=Play] .step.mine");
    setFlash(roll && !busy && !inSight(card.current) ? roll : undefined);
    const timer = setTimeout(() => setFlash(undefined), FLASH_MS);
    return () => clearTimeout(timer);
  }, [fresh]);
  // The scene has a card of its own, and as it opens nothing else is shown.
  const isIdle = ({ style }: Line) =>
    style === "scene" || (story.opening.value && style === "aside");
  const isShownAbove = (line: Line) =>
    line === leadingIn.value || layout.value.steps.some(({ title }) => line.text === `${title}.`);
  const lines = story.latestOfEach.value.filter((line) => !isShownAbove(line) && !isIdle(line));
  if (!lines.length) return null;
  return (
    <>
      <section ref={card} class="card latest" aria-label="Latest">
        <Lines lines={lines} starrable />
      </section>
      {flash && (
        <div class="card flash" style={{ marginTop: `${underBars()}px` }} aria-hidden="true" inert>
          <Lines lines={[flash]} />
        </div>
      )}
    </>
  );
}

/** The roll that led to a prompt, at its top. It never changes, so the form under it stays put. */
export function LeadIn() {
  const { story, layout } = useTable();
  const [roll] = useState(() => story.fresh.peek().findLast(({ dice }) => dice?.length));
  const [staged] = useState(() => roll && showsRoll(layout.peek().panels.stage, roll));
  useLayoutEffect(() => {
    leadingIn.value = roll;
    return () => {
      if (leadingIn.value === roll) leadingIn.value = undefined;
    };
  }, []);
  if (!roll?.dice) return null;
  return (
    <div class="lead-in" data-staged={staged || undefined}>
      <Lines lines={[roll]} unfolded={staged ? false : isBrief(roll) || undefined} />
    </div>
  );
}

const Previously = lazy(async () => (await import("../journal/Recap")).Previously);

export function Recap() {
  return useTable().story.returning.value ? <Previously /> : null;
}
