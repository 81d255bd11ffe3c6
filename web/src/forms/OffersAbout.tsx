/** The offers that are about one record, on the panel or item that shows it. */

import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { grouped } from "../table/cardMenu";
import { useTable } from "../table/table";
import type { OfferView } from "../wire/types";
import { OfferButton, OfferMenu } from "./OfferButton";

const isButton = ({ weight, group }: OfferView) => weight === "move" && group !== "override";

/** Gives the offers about a record. News of other things does not draw the caller again. */
function useOffersAbout(about: string) {
  const { layout } = useTable();
  return useMemo(() => {
    let kept: OfferView[] = [];
    return computed(() => {
      const now = layout.value.about.get(about) ?? [];
      if (now.length !== kept.length || now.some((offer, at) => offer !== kept[at])) kept = now;
      return kept;
    });
  }, [layout, about]).value;
}

export function MenuAbout({ about, title }: { about: string; title: string }) {
  const offers = useOffersAbout(about);
  return <OfferMenu title={title} offers={offers.filter((offer) => !isButton(offer))} />;
}

export function MovesAbout({ about }: { about: string }) {
  const offers = useOffersAbout(about);
  return <Moves offers={offers.filter(isButton)} look="small" />;
}

/** Buttons for moves, under their characters' names where several could make them. */
export function Moves({ offers, look }: { offers: OfferView[]; look: string }) {
  const named = new Set(offers.flatMap(({ character }) => character ?? [])).size > 1;
  return (
    <>
      {grouped(offers, (offer) => (named && offer.character) || "").map(([character, offers]) => (
        <div key={character} class="buttons moves">
          {character && <span class="caption">{offers[0]?.actor}</span>}
          {offers.map((offer) => (
            <OfferButton
              key={offer.key}
              offer={offer}
              class={offer.group === "play" ? `${look} accented` : look}
            />
          ))}
        </div>
      ))}
    </>
  );
}
