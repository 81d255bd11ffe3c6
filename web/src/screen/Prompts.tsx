import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { RealDiceSwitch } from "../forms/DiceField";
import { Form, Rule } from "../forms/Form";
import { Chance } from "../forms/Odds";
import { usePreview } from "../forms/usePreview";
import { grouped } from "../table/cardMenu";
import type { Draft } from "../table/draft";
import { useTable } from "../table/table";
import { Icon } from "../ui/Icon";
import { Listed } from "../ui/Terms";
import type { OfferView } from "../wire/types";

const MOST_INLINE = 2;
/** Beneath the roll that led to it, even a choice of two fills the rest of a phone. */
const SHORT_FORM = { fields: 2, options: 1 };

function isLong({ preview }: Draft) {
  const asked = preview.value?.fields.filter((one) => !one.tucked && one.kind !== "dice") ?? [];
  const options = asked.flatMap((one) => ("options" in one ? one.options : []));
  return asked.length > SHORT_FORM.fields || options.length > SHORT_FORM.options;
}

/** One way to answer, as a button with its odds. It acts at once unless it has a form to `unfold`. */
function Way({ draft, unfold }: { draft: Draft; unfold?: (() => void) | undefined }) {
  const { drafts, connection, info, present } = useTable();
  const offer = draft.offer.value;
  // A TV follows the form that is open, so it must be told of the press and not of the button.
  const hasTv = info.value.seats.some(
    ({ id, role }) => role === "screen" && present.value.includes(id),
  );
  // A way that leads to a form shows nothing of it, so it need not follow the news.
  // Few options are ever pressed, so the odds within their forms wait until then.
  const preview = usePreview(draft, draft.asks, offer.weight === "option" || hasTv);
  async function press() {
    const asked = draft.asks;
    if (!draft.preview.value || (asked && connection.open)) await draft.update();
    const asks = asked || draft.asks;
    if (!asks && !offer.grave) drafts.press(draft);
    else if (asks && unfold) unfold();
    else drafts.open(offer, {});
  }
  return (
    <button
      type="button"
      class={`way offer ${offer.weight}`}
      title={offer.help}
      data-asks={draft.asks || undefined}
      aria-busy={draft.busy.value}
      onClick={press}
    >
      <span>
        <b>
          <Listed text={offer.label} />
        </b>
        {offer.weight === "prompt" &&
          !draft.asks &&
          preview?.remarks.map((remark) => (
            <span key={remark} class="hint">
              {" "}
              {remark}
            </span>
          ))}
        {offer.help && (
          <span class="hint">
            {" "}
            {offer.help} {offer.ruling && <span class="badge">our ruling</span>}
          </span>
        )}
      </span>
      {draft.asks ? <Icon name="next" /> : <Chance figure={preview?.odds?.headline} />}
    </button>
  );
}

/** With `picked`, it takes the place of a button that was just pressed, and takes its focus. */
function Unfolded({ draft, picked, alone }: { draft: Draft; picked: boolean; alone: boolean }) {
  const offer = draft.offer.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (picked) box.current?.focus();
  }, []);
  // The form's own button may say it already.
  const repeated = (draft.preview.value?.confirm || offer.label).startsWith(offer.label);
  return (
    <div ref={box} class="unfolded stack" tabIndex={-1}>
      {draft.asks && !(alone && repeated) && <h3>{offer.label}</h3>}
      <Rule offer={offer} />
      <Form draft={draft} />
    </div>
  );
}

/** What may be done besides answering. Beside a prompt, many that open forms are folded away. */
function Options({ drafts, folds }: { drafts: Draft[]; folds: boolean }) {
  const [open, setOpen] = useState(false);
  const forms = drafts.filter(({ offer }) => offer.value.asks);
  const rare = folds && forms.length > MOST_INLINE ? forms : [];
  const ways = (some: Draft[]) =>
    some.map((draft) => <Way key={draft.offer.value.key} draft={draft} />);
  return (
    <div
      class="ways"
      data-brief={drafts.length > MOST_INLINE || undefined}
      data-folded={(rare.length > 0 && !open) || undefined}
    >
      {ways(drafts.filter((draft) => !rare.includes(draft)))}
      {rare.length > 0 && (
        <button
          type="button"
          class="way option more-ways"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <span>
            <b>More moves</b>
          </span>
          <Icon name={open ? "up" : "down"} />
        </button>
      )}
      {open && ways(rare)}
    </div>
  );
}

/** What one character is asked in one step. Its prompts are alternatives, with one form open. */
function Question({ offers }: { offers: OfferView[] }) {
  const { drafts } = useTable();
  const [chosen, setChosen] = useState("");
  const prompts = offers
    .filter(({ weight }) => weight === "prompt")
    .map((offer) => drafts.of(offer));
  const options = offers
    .filter(({ weight }) => weight === "option")
    .map((offer) => drafts.of(offer));
  const [first] = prompts;
  const obvious = first && (first.asks || (prompts.length === 1 && !first.offer.value.grave));
  // Among many forms none is the obvious one, and an open one would hide the rest.
  const many = prompts.filter(({ offer }) => offer.value.asks).length > MOST_INLINE;
  const open = many
    ? undefined
    : (prompts.find((draft) => draft.offer.value.key === chosen) ??
      prompts.find((draft) => Object.keys(draft.answers.value).length) ??
      (obvious ? first : undefined));
  // The other ways to answer must not lie unseen beneath a long form.
  const above = open && isLong(open) ? prompts.filter((draft) => draft !== open) : [];
  const rollsUnseen =
    !open?.rolls &&
    [...prompts, ...options].some(
      (draft) => draft.rolls && draft.preview.value?.fields.length === 1,
    );
  return (
    <>
      <div class="ways" data-brief={many || undefined}>
        {[...new Set([...above, ...prompts])].map((draft) => {
          const { key } = draft.offer.value;
          if (draft === open)
            return (
              <Unfolded
                key={key}
                draft={draft}
                picked={key === chosen}
                alone={prompts.length === 1}
              />
            );
          return <Way key={key} draft={draft} unfold={many ? undefined : () => setChosen(key)} />;
        })}
      </div>
      <Options drafts={options} folds={prompts.length > 0} />
      {rollsUnseen && <RealDiceSwitch />}
    </>
  );
}

/** Shows a step's prompts. A seat that runs several characters answers for one at a time. */
export function Prompts({ offers }: { offers: OfferView[] }) {
  const table = useTable();
  const isPrompted = (offers: OfferView[]) => offers.some(({ weight }) => weight === "prompt");
  const byCharacter = grouped(offers, ({ character = "" }) => character);
  const [chosen, setChosen] = useState<{ character: string; at: unknown } | undefined>(undefined);
  const kept = useRef("");
  // A choice of character lasts until its answer is sent; others' news never changes it.
  const prompted = byCharacter.filter(([, offers]) => isPrompted(offers));
  const shown =
    byCharacter.find(
      ([character]) => character === chosen?.character && chosen.at === table.acted.value,
    ) ??
    prompted.find(([character]) => character === kept.current) ??
    prompted[0] ??
    byCharacter[0];
  if (!shown) return null;
  kept.current = shown[0];
  const nameOf = ([offer]: OfferView[]) =>
    offer?.actor || (table.isGm && table.place.value?.game.gm) || "You";
  const obvious = !shown[0] || (!table.isGm && table.characters.value.length === 1);
  return (
    <>
      {byCharacter.length > 1 ? (
        <div class="actors">
          {byCharacter.map(([character, offers]) => (
            <button
              key={character}
              type="button"
              class="chip"
              aria-pressed={character === shown[0]}
              onClick={() => setChosen({ character, at: table.acted.value })}
            >
              {nameOf(offers)}
              {isPrompted(offers) && <span class="dot" role="img" aria-label="must answer" />}
            </button>
          ))}
        </div>
      ) : (
        !obvious && <p class="caption">As {nameOf(shown[1])}</p>
      )}
      <Question key={shown[0]} offers={shown[1]} />
    </>
  );
}
