import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isMine } from "../table/layout";
import { useTable } from "../table/table";
import { Icon } from "../ui/Icon";
import { roomy } from "../ui/viewport";

const TABS = [
  ["Play", "play"],
  ["Table", "people"],
  ["Story", "story"],
] as const;

export type Tab = (typeof TABS)[number][0];

/** The tab that is open. It is kept in the browser's history, so that it outlasts a reload. */
export function useTab(page: string) {
  const { as } = useTable();
  const [tab, setTab] = useState<Tab>((!as && !roomy.peek() && history.state?.tab) || "Play");
  useLayoutEffect(() => history.replaceState({ tab }, ""), [tab, page]);
  return [tab, setTab] as const;
}

/** Whether this step's card is on the screen, and neither scrolled away nor on another tab. */
function useInSight(step: string | undefined) {
  const [inSight, setInSight] = useState(true);
  useEffect(() => {
    const card = document.querySelector(".step.mine");
    const observer = new IntersectionObserver((seen) => setInSight(!!seen.at(-1)?.isIntersecting), {
      // The foot of a card, showing under the top bar, is not enough.
      rootMargin: "-25% 0px 0px",
    });
    if (card) observer.observe(card);
    return () => observer.disconnect();
  }, [step]);
  return inSight;
}

/** A phone's three views, each flagged while something in it wants attention. */
export function Tabs({ tab, onPick }: { tab: Tab | undefined; onPick(tab: Tab): void }) {
  const table = useTable();
  const asked = useComputed(() => table.layout.value.steps.find(isMine)?.key).value;
  const inSight = useInSight(asked);
  const lastNote = table.story.lines.value.findLast(({ style }) => style === "note")?.id;
  const read = useRef(lastNote);
  if (tab === "Story") read.current = lastNote;
  const flags = {
    Play: asked && !(tab === "Play" && inSight) && "your move",
    Table: false,
    Story: read.current !== lastNote ? "new note" : table.story.unopened.value && "news",
  };
  return (
    <nav class="tabs" aria-label="Views">
      {TABS.map(([name, icon]) => (
        <button key={name} type="button" aria-current={name === tab} onClick={() => onPick(name)}>
          <Icon name={icon} />
          {name}
          {flags[name] && <span class="flag"> {flags[name]}</span>}
        </button>
      ))}
    </nav>
  );
}
