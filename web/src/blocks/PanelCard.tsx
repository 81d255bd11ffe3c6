import type { ComponentChildren } from "preact";
import { useErrorBoundary, useMemo, useState } from "preact/hooks";
import { MenuAbout, MovesAbout } from "../forms/OffersAbout";
import { Portrait } from "../pictures/Portrait";
import { useTable } from "../table/table";
import { Badges, HiddenBadge } from "../ui/Badges";
import { Icon } from "../ui/Icon";
import { Marked, Terms } from "../ui/Terms";
import type { Block, Panel } from "../wire/types";
import { blocksAt, type Density } from "./density";
import { BLOCKS } from "./kinds";

/** Draws a block. If that fails only the block is lost, so its panel can still be edited. */
export function BlockView({ block }: { block: Block }) {
  const [error] = useErrorBoundary((error) => reportError(error));
  const View = BLOCKS[block.block];
  const drawn = useMemo(() => View && <View block={block as never} />, [block]);
  if (error || !drawn) return <p class="hint">{block.label || "This part"} cannot be shown.</p>;
  return drawn;
}

/**
 * A block keeps its state, such as a map's open editor or the keyboard's focus, while blocks of other
 * names come and go, and while a number in its own label changes.
 */
const nameOf = ({ block, label }: Block) => `${block} ${label}`.replace(/\d+/g, "");

export function Blocks({ blocks }: { blocks: Block[] }) {
  return (
    <>
      {blocks.map((block, at) => {
        const twins = blocks.slice(0, at).filter((one) => nameOf(one) === nameOf(block)).length;
        return <BlockView key={`${nameOf(block)} ${twins}`} block={block} />;
      })}
    </>
  );
}

export function Player({ character }: { character: string }) {
  const table = useTable();
  const seat = table.info.value.seats.find(({ characters }) => characters?.includes(character));
  if (!seat || seat.id === table.place.value?.seat) return null;
  const away = !seat.bot && !table.present.value.includes(seat.id);
  return (
    <span class="badge player" title={seat.name}>
      <Icon name={seat.bot ? "bot" : "phone"} />
      <span class="unseen">Played by </span>
      <span class="player-name">{seat.name}</span>
      {away && <span>(away)</span>}
    </span>
  );
}

/** Whether a click is on a card's heading or margin. One among its blocks may be a near miss. */
function isOnBareCard({ target, currentTarget }: MouseEvent) {
  const element = target as Element;
  const isBare = element === currentTarget || element.closest(".panel > header");
  return isBare && !element.closest("a, button, dialog") && getSelection()?.isCollapsed;
}

/** A panel's blocks at some density. At a glance, its words are too small to be links. */
export function BlocksAt({ panel, density }: { panel: Panel; density: Density }) {
  const blocks = useMemo(() => <Blocks blocks={blocksAt(panel, density)} />, [panel, density]);
  if (density !== "glance") return blocks;
  return <Marked as="nested">{blocks}</Marked>;
}

const isSheet = ({ area }: Panel) => area === "cast" || area === "opposition";

function useSheetLink({ sheet, about }: Panel) {
  const table = useTable();
  const opens = sheet && about && table.place.value?.role !== "screen";
  return opens ? table.sheetLink(about) : undefined;
}

/** Gives the click handler by which a card's heading and margin open its sheet. */
export function useOpensSheet(panel: Panel) {
  const link = useSheetLink(panel);
  return (event: MouseEvent) => link && isOnBareCard(event) && location.assign(link);
}

export function Heading({ panel, children }: { panel: Panel; children?: ComponentChildren }) {
  const { title, area, subtitle, about } = panel;
  const link = useSheetLink(panel);
  return (
    <header>
      {(isSheet(panel) || area === "board") && (
        <Portrait who={about ?? ""} name={title} optional={area !== "cast"} />
      )}
      <h3 dir="auto">
        {link ? (
          <a class="sheet-link" href={link} title="Open the sheet">
            {title}
            <Icon name="next" />
          </a>
        ) : (
          <Terms text={title} whole />
        )}
      </h3>
      {about && area === "cast" && <Player character={about} />}
      {children}
      {about && <MenuAbout about={about} title={title} />}
      {subtitle && (
        <p class="hint" dir="auto">
          {subtitle}
        </p>
      )}
    </header>
  );
}

export function PanelBadges({ panel }: { panel: Panel }) {
  return (
    <p class="badges">
      {panel.secret && <HiddenBadge />}
      <Badges badges={panel.badges} />
    </p>
  );
}

export function Unfolder(props: { title: string; open: boolean; onToggle(): void }) {
  const { title, open, onToggle } = props;
  return (
    <button
      type="button"
      class="icon-button unfolder"
      aria-label={`All of ${title}`}
      aria-expanded={open}
      onClick={onToggle}
    >
      <Icon name={open ? "up" : "down"} />
    </button>
  );
}

/** A panel as a card. One that is drawn at less than its whole has a button that unfolds it. */
export function PanelCard({ panel, density = "whole" }: { panel: Panel; density?: Density }) {
  const { title, area, about, mood, secret, wide } = panel;
  const [open, setOpen] = useState(false);
  const drawn = open ? "whole" : density;
  // Revealing something takes one tap, however crowded the screen is.
  const moves = about && (drawn !== "glance" || secret) && <MovesAbout about={about} />;
  const movesLead = isSheet(panel) || wide;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a keyboard has the link in its heading
    <article
      onClick={useOpensSheet(panel)}
      class="card panel"
      aria-label={title}
      data-mood={mood}
      data-secret={secret}
      data-area={area}
      data-wide={wide}
      data-density={drawn}
    >
      <Heading panel={panel}>
        {density !== "whole" && (
          <Unfolder title={title} open={open} onToggle={() => setOpen(!open)} />
        )}
      </Heading>
      <PanelBadges panel={panel} />
      {movesLead && moves}
      <BlocksAt panel={panel} density={drawn} />
      {!movesLead && moves}
    </article>
  );
}
