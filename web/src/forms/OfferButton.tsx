import { useState } from "preact/hooks";
import { cardMenu, type MenuPart } from "../table/cardMenu";
import { useTable } from "../table/table";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { Row, RowFold } from "../ui/Row";
import type { OfferView } from "../wire/types";

export function OfferButton({ offer, class: look = "" }: { offer: OfferView; class?: string }) {
  const { drafts } = useTable();
  return (
    <button
      type="button"
      class={`button offer ${look}`}
      title={offer.help}
      onClick={() => drafts.take(offer)}
    >
      {offer.label}
    </button>
  );
}

/** Rows of a menu, each with its help. `onPick` closes the menu. */
export function OfferRows({ offers, onPick }: { offers: OfferView[]; onPick(): void }) {
  const { drafts } = useTable();
  const actors = new Set(offers.map(({ actor }) => actor));
  const needsActor = ({ actor, label, about, character }: OfferView) =>
    actor && actors.size > 1 && about !== character && !label.includes(actor);
  return (
    <>
      {offers.map((offer) => (
        <button
          key={offer.key}
          type="button"
          class="row offer"
          data-mood={offer.grave ? "bad" : undefined}
          onClick={() => {
            onPick();
            drafts.take(offer);
          }}
        >
          <span>
            <b>{offer.label}</b>
            {needsActor(offer) && <span class="muted"> · {offer.actor}</span>}
            {offer.help && <span class="hint"> {offer.help}</span>}
          </span>
          <Icon name="next" />
        </button>
      ))}
    </>
  );
}

function Part({ part: { title, offers, asksWho }, onPick }: { part: MenuPart; onPick(): void }) {
  const { drafts } = useTable();
  if (!title) return <OfferRows offers={offers} onPick={onPick} />;
  const take = (offer: OfferView) => () => {
    onPick();
    drafts.take(offer);
  };
  return (
    <RowFold
      title={title}
      contents={offers.map(({ actor = "", label }) => (asksWho ? actor : label))}
    >
      {asksWho ? (
        offers.map((offer) => (
          <Row key={offer.key} onClick={take(offer)}>
            {offer.actor}
          </Row>
        ))
      ) : (
        <OfferRows offers={offers} onPick={onPick} />
      )}
    </RowFold>
  );
}

/** The "…" on a panel or an item, with the offers that are about it. */
export function OfferMenu({ title, offers }: { title: string; offers: OfferView[] }) {
  const [open, setOpen] = useState(false);
  if (!offers.length) return null;
  const close = () => setOpen(false);
  return (
    <>
      <IconButton icon="more" label={`More for ${title}`} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={title} onClose={close}>
          <div class="rows">
            {cardMenu(offers).map((part, at) => (
              <Part key={part.title || at} part={part} onPick={close} />
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
