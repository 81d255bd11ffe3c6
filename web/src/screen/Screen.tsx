import { useComputed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { OfferDialog } from "../forms/OfferDialog";
import { TABLE_PAGES } from "../pages";
import { go, route } from "../route";
import { StoryPane } from "../story/StoryPane";
import { useTable } from "../table/table";
import { roomy } from "../ui/viewport";
import type { GameInfo } from "../wire/types";
import { NewNoGos, Outage, Paused, ViewingAs } from "./Banners";
import { Board } from "./Board";
import { SeatRequests } from "./SeatRequests";
import { SharingNews } from "./SharingNews";
import { LaptopSide, PhoneSide } from "./Side";
import { type Tab, Tabs, useTab } from "./Tabs";
import { TopBar } from "./TopBar";

/** Scrolls to the top of the column, and on to the prompt only if that starts low on the screen. */
function bringIntoView(prompt: HTMLElement) {
  prompt.closest(".side")?.scrollTo(0, 0);
  if (prompt.getBoundingClientRect().top > innerHeight / 3)
    prompt.scrollIntoView({ block: "start" });
}

/** After this device's own action, and only then, brings the next prompt to the eye and keyboard. */
function Follower({ onPrompt }: { onPrompt(): void }) {
  const acted = useTable().acted.value;
  useEffect(() => {
    if (!acted) return;
    if (acted.prompted) onPrompt();
    requestAnimationFrame(() => {
      const lost = document.activeElement === document.body;
      if (document.querySelector("dialog") || !(acted.prompted || lost)) return;
      const cards = [...document.querySelectorAll<HTMLElement>(".step.mine")];
      const prompt = cards.find(({ dataset }) => dataset.step === acted.prompted) ?? cards[0];
      const next = prompt ?? document.querySelector<HTMLElement>(".now");
      next?.focus({ preventScroll: true });
      if (next && (acted.prompted || acted.answered)) bringIntoView(next);
    });
  }, [acted]);
  return null;
}

interface Props {
  game: GameInfo;
  viewAs(seat: string | undefined): void;
}

/** A seat's screen: three columns on a laptop, and the same parts under three tabs on a phone. */
export function Screen({ game, viewAs }: Props) {
  const table = useTable();
  const side = useRef<HTMLDivElement>(null);
  const page = route.value.parts[2] ?? "";
  const [tab, setTab] = useTab(page);
  const Page = TABLE_PAGES[page]?.View;
  const made = table.made.value;
  useEffect(() => {
    if (made) go(`table/${table.id}/sheet/${made}`);
  }, [made]);
  // Choosing a character may have scrolled the scene's opening away.
  const plays = useComputed(() => table.characters.value.length > 0).value;
  useEffect(() => {
    side.current?.scrollTo(0, 0);
  }, [plays]);
  function pick(tab: Tab) {
    if (Page) go(`table/${table.id}`);
    setTab(tab);
    side.current?.scrollTo(0, 0);
  }

  return (
    <div
      class="screen"
      data-tab={Page ? "Page" : tab}
      data-role={table.place.value?.role}
      data-whole={TABLE_PAGES[page]?.whole}
    >
      <TopBar game={game} page={page} />
      <Outage />
      {table.as && <ViewingAs onLeave={() => viewAs(undefined)} />}
      <Paused />
      {table.isGm && <NewNoGos />}
      {table.isGm && <SeatRequests />}
      {table.isGm && <SharingNews />}
      <main>
        <div class="side" ref={side}>
          {roomy.value ? <LaptopSide viewAs={viewAs} /> : <PhoneSide tab={tab} viewAs={viewAs} />}
        </div>
        {(Page || roomy.value) && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          <div class="board" tabIndex={0}>
            {Page ? <Page /> : <Board />}
          </div>
        )}
        <StoryPane hidden={!roomy.value && (tab !== "Story" || Boolean(Page))} />
      </main>
      {!roomy.value && <Tabs tab={Page ? undefined : tab} onPick={pick} />}
      <OfferDialog />
      <Follower
        onPrompt={() => (page === "sheet" && !roomy.value ? pick("Play") : Page || setTab("Play"))}
      />
    </div>
  );
}
