/** The order of the menu on a card or an item, and what is folded in it. */

import type { OfferView } from "../wire/types";

export interface MenuPart {
  /** The heading under which its offers are folded. It is blank for plain rows. */
  title: string;
  offers: OfferView[];
  /** Whether its offers are one move, which differ only in who makes it. */
  asksWho: boolean;
}

/** Offers by a heading that they share, in their first order. */
export function grouped(
  offers: OfferView[],
  heading: (offer: OfferView) => string,
): [string, OfferView[]][] {
  const headings = [...new Set(offers.map(heading))];
  return headings.map((name) => [name, offers.filter((offer) => heading(offer) === name)]);
}

export const inPlaceOf = ({ behalf }: OfferView) => (behalf ? `Answer for ${behalf}` : "");

/** The game's moves come first, then changes to the thing, the table's business, and deleting. */
function rank({ group, verb, behalf }: OfferView) {
  if (verb === "delete") return 5;
  if (behalf) return 1;
  if (group === "play") return 0;
  if (verb === "edit") return 2;
  return group === "table" ? 4 : 3;
}

export function cardMenu(offers: OfferView[]): MenuPart[] {
  const isRepeated = ({ label, character }: OfferView) =>
    offers.some((other) => other.label === label && other.character !== character);
  const parts: MenuPart[] = [];
  for (const offer of offers.toSorted((one, other) => rank(one) - rank(other))) {
    const asksWho = Boolean(offer.actor) && isRepeated(offer);
    const title = asksWho ? offer.label : inPlaceOf(offer);
    const part = title ? parts.find((one) => one.title === title) : parts.at(-1);
    if (part?.title === title) part.offers.push(offer);
    else parts.push({ title, offers: [offer], asksWho });
  }
  return parts;
}
