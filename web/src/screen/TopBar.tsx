import { useComputed } from "@preact/signals";
import { Backdrop, Emblem } from "../look/Backdrop";
import { type Table, useTable } from "../table/table";
import { Icon, type IconName } from "../ui/Icon";
import { warn } from "../ui/Notices";
import { RulesButton } from "../ui/Terms";
import { roomy } from "../ui/viewport";
import type { GameInfo } from "../wire/types";
import { Menu, pagesFor } from "./Menu";
import { regionsOf } from "./regions";

interface ToolProps {
  verb: string;
  icon: IconName;
  /** Left out, the offer's own label, which may say more: what an undo would reverse. */
  label?: string;
  /** Whether it says what it will do and waits for a second tap. */
  asks?: boolean;
}

function whyNot({ info, isGm, place }: Table, verb: string) {
  if (info.value.paused) return "The game is paused.";
  if (verb !== "undo") return "That cannot be done now.";
  if (isGm) return "There is nothing to undo.";
  return `You can undo only your own last choice in this scene, and not if it rolled dice or revealed something. The ${place.value?.game.gm} can undo more.`;
}

/** A verb of every game. It keeps its place while it is not on offer. */
function Tool({ verb, icon, label, asks }: ToolProps) {
  const table = useTable();
  const offer = table.offer(verb);
  function press() {
    if (!offer) warn(whyNot(table, verb));
    else if (asks) table.open(offer);
    else table.drafts.take(offer);
  }
  return (
    <button
      type="button"
      class={`tool offer ${verb}`}
      title={offer?.label}
      aria-disabled={!offer}
      onClick={press}
    >
      <Icon name={icon} />
      <span>{(asks && offer?.label) || label}</span>
    </button>
  );
}

export function TopBar({ game, page }: { game: GameInfo; page: string }) {
  const table = useTable();
  const named = table.info.value.title;
  // A phone shows the scene's title just below, and a table is often named for its first scene.
  const scene = useComputed(() => regionsOf(table.layout.value).scene?.title).value;
  const isRepeated = !roomy.value && scene === named;
  const title = isRepeated ? game.title : named;
  const pages = pagesFor(table).filter(([, page]) => !page.menuOnly);
  return (
    <header class="top-bar">
      <Backdrop pattern={game.theme.pattern} />
      <Emblem theme={game.theme} />
      <h1 dir="auto">
        {title !== game.title && <span class="kicker">{game.title} </span>}
        {title}
      </h1>
      {pages.length > 0 && (
        <nav aria-label="Pages">
          {[["", { title: "Table" }] as const, ...pages].map(([name, { title }]) => (
            <a
              key={name}
              href={`#/table/${table.id}/${name}`}
              aria-current={name === page ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
      )}
      <Tool verb="undo" icon="undo" label="Undo" asks />
      <Tool verb="roll" icon="dice" label="Roll dice" />
      <Tool verb="pause" icon="pause" label="Pause" />
      <RulesButton />
      <Menu />
    </header>
  );
}
