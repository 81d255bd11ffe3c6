import { Handfuls } from "../dice/Handfuls";
import { MenuAbout, MovesAbout } from "../forms/OffersAbout";
import { Portrait } from "../pictures/Portrait";
import { Badges } from "../ui/Badges";
import { Terms } from "../ui/Terms";
import type { Block, Item, Listing as ListingBlock } from "../wire/types";
import { Labelled } from "./Prose";
import { Tappable } from "./Tappable";

/** About how many lines a block takes in a narrow card. */
export function linesOf(block: Block) {
  if ("folded" in block && block.folded) return 1;
  if (block.block === "list") return block.items.length * (block.look === "chips" ? 0.5 : 1.5);
  if (block.block === "dice") return 2;
  return block.block === "counter" && block.look === "bowl" ? 4 : 1.3;
}

export function ItemFace({ item }: { item: Item }) {
  const { text, detail, value, dice, badges, tap } = item;
  return (
    <Tappable tap={tap} class="item-face">
      <span class="item-words">
        <span class="item-text" dir="auto">
          <Terms text={text} whole />
        </span>{" "}
        <Badges badges={badges} />
        {detail && (
          <span class="hint" dir="auto">
            {" "}
            {detail}
          </span>
        )}
      </span>
      {value && <b class="item-value"> {value}</b>}
      {dice && <Handfuls handfuls={[{ label: "", dice: dice.map((size) => ({ size })) }]} />}
    </Tappable>
  );
}

function ItemView({ item }: { item: Item }) {
  const { text, mood, about } = item;
  return (
    <li class="item" data-mood={mood}>
      {about && <Portrait who={about} name={text} optional />}
      <ItemFace item={item} />
      {about && <MenuAbout about={about} title={text} />}
      {about && <MovesAbout about={about} />}
    </li>
  );
}

export function Listing({ block }: { block: ListingBlock }) {
  const { label, items, look = "rows", empty, folded, count } = block;
  if (!items.length && !empty) return null;
  const keys = items.map(
    ({ about }, at) => (items.findIndex((item) => item.about === about) === at && about) || at,
  );
  return (
    <Labelled label={label} folded={folded} count={count || items.length}>
      {items.length ? (
        <ul class="items" data-look={look}>
          {items.map((item, at) => (
            <ItemView key={keys[at]} item={item} />
          ))}
        </ul>
      ) : (
        <p class="hint">{empty}</p>
      )}
    </Labelled>
  );
}
