import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../table/table";
import { Icon, IconButton } from "../ui/Icon";
import { warn } from "../ui/Notices";
import type { Line } from "../wire/types";
import { Composer } from "./Composer";
import { Lines } from "./LineView";
import { useUnread } from "./useUnread";

const NEAR_END_PX = 40;
const MOST_PAGES_BACK = 20;
const HIDDEN_LAG_MS = 200;

/** Gives the lines to draw. While they are out of sight they lag, so that what is seen comes first. */
function useLines(hidden: boolean) {
  const lines = useTable().story.lines.value;
  const drawn = useRef<Line[]>([]);
  const [, redraw] = useState<Line[]>();
  if (!hidden) drawn.current = lines;
  useEffect(() => {
    if (drawn.current === lines) return;
    const timer = setTimeout(() => {
      drawn.current = lines;
      redraw(lines);
    }, HIDDEN_LAG_MS);
    return () => clearTimeout(timer);
  }, [lines]);
  return drawn.current;
}

/** Follows the story's end, unless the reader has scrolled back: then nothing moves. */
function Scroll({ hidden }: { hidden: boolean }) {
  const { story } = useTable();
  const lines = useLines(hidden);
  const box = useRef<HTMLDivElement>(null);
  const view = useRef({
    following: true,
    height: 0,
    room: 0,
    first: story.lines.peek()[0]?.id,
  }).current;
  const [missed, setMissed] = useState(false);
  const { fresh, visit, startsEarlier } = useUnread(box, view);
  const [visited, setVisited] = useState("");
  const toEnd = () => box.current?.scrollTo(0, box.current.scrollHeight);
  useLayoutEffect(() => {
    // Sizes are read after layout, so that a new line never forces one.
    const scroller = box.current as HTMLElement;
    const sizes = new ResizeObserver(() => {
      const first = story.lines.peek()[0]?.id;
      if (view.following) toEnd();
      else if (first !== view.first) scroller.scrollBy(0, scroller.scrollHeight - view.height);
      Object.assign(view, { first, height: scroller.scrollHeight, room: scroller.clientHeight });
    });
    sizes.observe(scroller);
    sizes.observe(scroller.firstElementChild as Element);
    return () => sizes.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (view.following) story.shorten();
    else setMissed(true);
  }, [lines.at(-1)?.id]);
  useEffect(() => {
    // There is nothing to jump to once the first new line has been in view.
    const divider = box.current?.querySelector("[data-new]");
    if (!divider || startsEarlier()) return;
    const observer = new IntersectionObserver((seen) => {
      if (seen.at(-1)?.isIntersecting) setVisited(visit);
    });
    observer.observe(divider);
    return () => observer.disconnect();
  }, [visit, fresh[0]?.id, hidden]);
  function scrolled() {
    const { scrollHeight, scrollTop, clientHeight } = box.current as HTMLElement;
    // A change of size moves the end too, and is not the reader scrolling back.
    if (!clientHeight || scrollHeight !== view.height || clientHeight !== view.room) return;
    view.following = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    if (view.following) setMissed(false);
  }
  function loadEarlier() {
    view.following = false;
    story.loadEarlier().catch(warn);
  }
  async function toFirstNew() {
    view.following = false;
    for (let page = 0; page < MOST_PAGES_BACK && startsEarlier(); page++) await story.loadEarlier();
    setVisited(visit);
    // The earlier lines are drawn in one frame, and the scroll is adjusted for them after it.
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const scroller = box.current as HTMLElement;
    const divider = scroller.querySelector<HTMLElement>("[data-new]");
    divider?.focus({ preventScroll: true });
    scroller.scrollTo(0, divider?.offsetTop ?? 0);
    scrolled();
  }
  return (
    <div class="story-window">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div ref={box} class="story-scroll" tabIndex={0} onScroll={scrolled}>
        <div>
          {story.earlier.value && (
            <button type="button" class="button small" onClick={loadEarlier}>
              Show earlier
            </button>
          )}
          {!lines.length && (
            <p class="hint">Rolls, notes and all that happens will be told here.</p>
          )}
          <Lines lines={lines} erasable starrable timed firstNew={fresh[0]?.id} />
        </div>
      </div>
      {fresh.length > 0 && visited !== visit && (
        <div class="unread">
          <button
            type="button"
            class="button small primary"
            onClick={() => toFirstNew().catch(warn)}
          >
            <Icon name="up" />
            {`${fresh.length}${startsEarlier() ? "+" : ""} new`}
          </button>
          <IconButton icon="close" label="Stay here" onClick={() => setVisited(visit)} />
        </div>
      )}
      {missed && (
        <button type="button" class="button small primary missed" onClick={toEnd}>
          New below
        </button>
      )}
    </div>
  );
}

function Note() {
  const table = useTable();
  const note = table.offer("note");
  return note ? <Composer draft={table.drafts.of(note)} /> : null;
}

export function StoryPane({ hidden = false }) {
  return (
    <section class="story" aria-labelledby="story-title">
      <h2 id="story-title" class="caption">
        Story
      </h2>
      <Scroll hidden={hidden} />
      <Note />
    </section>
  );
}
