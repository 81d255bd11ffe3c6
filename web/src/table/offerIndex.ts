import { computed, type ReadonlySignal } from "@preact/signals";
import type { OfferView } from "../wire/types";

const keyOf = (verb: string, about = "") => `${verb} ${about}`;

/** Finds offers, so that whatever draws one is drawn again only when that offer changes. */
export class OfferIndex {
  private readonly watched = new Map<string, ReadonlySignal<OfferView | undefined>>();
  private readonly best = computed(() => {
    const best = new Map<string, OfferView>();
    const own = this.offers.value.filter(({ group }) => group !== "override");
    for (const offer of [...own, ...this.offers.value])
      for (const key of [keyOf(offer.verb), keyOf(offer.verb, offer.about)])
        if (!best.has(key)) best.set(key, offer);
    return best;
  });

  constructor(private readonly offers: ReadonlySignal<OfferView[]>) {}

  find(verb: string, about?: string) {
    const key = keyOf(verb, about);
    const found = this.watched.get(key) ?? computed(() => this.best.value.get(key));
    this.watched.set(key, found);
    return found.value;
  }
}
