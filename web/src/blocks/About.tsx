/** The offers that are about one record, on the panel or item that shows it. */

import { grouped, OfferButton, OfferMenu } from "../forms/OfferButton";
import { useTable } from "../table/table";
import type { Head } from "../wire/shapes";

const isButton = ({ weight, group }: Head) => weight === "move" && group !== "override";

export function MenuAbout({ about, title }: { about: string; title: string }) {
  const heads = useTable().layout.value.about.get(about) ?? [];
  return <OfferMenu title={title} heads={heads.filter((head) => !isButton(head))} />;
}

export function MovesAbout({ about }: { about: string }) {
  const heads = useTable().layout.value.about.get(about) ?? [];
  return <Moves heads={heads.filter(isButton)} look="small" />;
}

/** Buttons for moves, under their characters' names where several could make them. */
export function Moves({ heads, look }: { heads: Head[]; look: string }) {
  const named = new Set(heads.flatMap(({ character }) => character ?? [])).size > 1;
  return (
    <>
      {grouped(heads, (head) => (named && head.character) || "").map(([character, heads]) => (
        <div key={character} class="buttons moves">
          {character && <span class="caption">{heads[0]?.actor}</span>}
          {heads.map((head) => (
            <OfferButton
              key={head.key}
              head={head}
              class={head.group === "play" ? `${look} accented` : look}
            />
          ))}
        </div>
      ))}
    </>
  );
}
