import { useComputed } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { Moves } from "../blocks/About";
import { OfferDialog } from "../forms/OfferDialog";
import { TABLE_PAGES } from "../pages";
import { go, route } from "../route";
import { Latest, Recap } from "../story/Latest";
import { StoryPane } from "../story/StoryPane";
import { Icon } from "../ui/Icon";
import type { Game } from "../wire/shapes";
import { Paused, ViewingAs } from "./Banners";
import { Choose } from "./Choose";
import { Panels } from "./Panels";
import { Seats } from "./Seats";
import { isMine, Steps } from "./Steps";
import { TopBar } from "./TopBar";
import { useTable } from "./table";

const TABS = [
  ["Play", "play"],
  ["Table", "people"],
  ["Story", "story"],
] as const;

type Tab = (typeof TABS)[number][0];

function ActionBar() {
  const { moves } = useTable().layout.value;
  if (!moves.length) return null;
  return (
    <section class="action-bar" aria-label="Moves">
      <Moves heads={moves} look="" />
    </section>
  );
}

function Tabs({ tab, onPick }: { tab: Tab | undefined; onPick(tab: Tab): void }) {
  const table = useTable();
  const asked = useComputed(() => table.layout.value.steps.some(isMine)).value;
  const lastNote = table.story.lines.value.findLast(({ style }) => style === "note")?.id;
  const read = useRef(lastNote);
  if (tab === "Story") read.current = lastNote;
  const flags = {
    Play: asked && "your move",
    Table: false,
    Story: read.current !== lastNote && "new note",
  };
  return (
    <nav class="tabs" aria-label="Views">
      {TABS.map(([name, icon]) => (
        <button key={name} type="button" aria-current={name === tab} onClick={() => onPick(name)}>
          <Icon name={icon} />
          {name}
          {flags[name] && name !== tab && <span class="flag"> {flags[name]}</span>}
        </button>
      ))}
    </nav>
  );
}

/** After this device's own action, and only then, brings the next prompt to the eye and keyboard. */
function Follower({ onPrompt }: { onPrompt(): void }) {
  const table = useTable();
  const acted = table.acted.value;
  useEffect(() => {
    const focused = document.activeElement;
    if (!acted || focused?.closest(".composer")) return;
    const prompted = document.querySelector<HTMLElement>(".step.mine");
    if (prompted) onPrompt();
    requestAnimationFrame(() => {
      const lost = document.activeElement === document.body;
      if (document.querySelector("dialog") || !(prompted || lost)) return;
      const next = prompted ?? document.querySelector<HTMLElement>(".now");
      next?.focus({ preventScroll: true });
      next?.scrollIntoView({ block: "start" });
    });
  }, [acted]);
  return null;
}

interface Props {
  game: Game;
  viewAs(seat: string | undefined): void;
}

/** A seat's screen: three columns on a laptop, and the same parts under three tabs on a phone. */
export function Screen({ game, viewAs }: Props) {
  const table = useTable();
  const [tab, setTab] = useState<Tab>("Play");
  const play = useRef<HTMLDivElement>(null);
  const page = route.value.parts[2] ?? "";
  const Page = TABLE_PAGES[page]?.View;
  function pick(tab: Tab) {
    if (Page) go(`table/${table.id}`);
    setTab(tab);
    play.current?.scrollTo(0, 0);
  }
  return (
    <div class="screen" data-tab={Page ? "Page" : tab} data-role={table.place.value?.role}>
      <TopBar game={game} page={page} />
      {table.as && <ViewingAs onLeave={() => viewAs(undefined)} />}
      <Paused />
      <main>
        <div class="play" ref={play}>
          <div class="side">
            <div class="now" tabIndex={-1}>
              <Recap />
              <Choose />
              <Steps />
              <ActionBar />
              <Latest />
            </div>
            <Seats viewAs={viewAs} />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
          <div class="board" tabIndex={0}>
            {Page ? (
              <Page />
            ) : (
              (["stage", "mine", "board", "guide", "cast", "opposition"] as const).map((region) => (
                <Panels key={region} region={region} />
              ))
            )}
          </div>
        </div>
        <StoryPane />
      </main>
      <Tabs tab={Page ? undefined : tab} onPick={pick} />
      <OfferDialog />
      <Follower onPrompt={() => Page || setTab("Play")} />
    </div>
  );
}
