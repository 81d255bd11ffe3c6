import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { RealDiceSwitch } from "../forms/DiceField";
import type { Draft } from "../forms/draft";
import { Form, Rule } from "../forms/Form";
import { Chance } from "../forms/Odds";
import { grouped } from "../forms/OfferButton";
import { usePreview } from "../forms/usePreview";
import { Icon } from "../ui/Icon";
import type { Head } from "../wire/shapes";
import { useTable } from "./table";

const MOST_INLINE = 2;
const SHORT_FORM = { fields: 2, options: 3 };

function isLong({ preview }: Draft) {
  const asked = preview.value?.fields.filter((one) => !one.tucked && one.kind !== "dice") ?? [];
  const options = asked.flatMap((one) => ("options" in one ? one.options : []));
  return asked.length > SHORT_FORM.fields || options.length > SHORT_FORM.options;
}

/** One way to answer, as a button with its odds. It acts at once unless it has a form to `unfold`. */
function Way({ draft, unfold }: { draft: Draft; unfold?: (() => void) | undefined }) {
  const { drafts } = useTable();
  const preview = usePreview(draft);
  const head = draft.head.value;
  async function press() {
    if (!draft.preview.value) await draft.refresh();
    if (!draft.asks && !head.grave) drafts.press(draft);
    else if (draft.asks && unfold) unfold();
    else drafts.open(head, {});
  }
  return (
    <button
      type="button"
      class={`way offer ${head.weight}`}
      data-asks={draft.asks || undefined}
      aria-busy={draft.busy.value}
      onClick={press}
    >
      <span>
        <b>{head.label}</b>
        {head.weight === "prompt" &&
          !draft.asks &&
          preview?.remarks.map((remark) => (
            <span key={remark} class="hint">
              {" "}
              {remark}
            </span>
          ))}
        {head.help && (
          <span class="hint">
            {" "}
            {head.help} {head.ruling && <span class="badge">our ruling</span>}
          </span>
        )}
      </span>
      {draft.asks ? <Icon name="next" /> : <Chance figure={preview?.odds?.headline} />}
    </button>
  );
}

/** With `picked`, it takes the place of a button that was just pressed, and takes its focus. */
function Unfolded({ draft, picked, alone }: { draft: Draft; picked: boolean; alone: boolean }) {
  const head = draft.head.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (picked) box.current?.focus();
  }, []);
  // The form's own button may say it already.
  const repeated = (draft.preview.value?.confirm || head.label).startsWith(head.label);
  return (
    <div ref={box} class="unfolded stack" tabIndex={-1}>
      {draft.asks && !(alone && repeated) && <h3>{head.label}</h3>}
      <Rule head={head} />
      <Form draft={draft} />
    </div>
  );
}

/** What one character is asked in one step. Its prompts are alternatives, with one form open. */
function Question({ heads }: { heads: Head[] }) {
  const { drafts } = useTable();
  const [chosen, setChosen] = useState("");
  const prompts = heads.filter(({ weight }) => weight === "prompt").map((head) => drafts.of(head));
  const options = heads.filter(({ weight }) => weight === "option").map((head) => drafts.of(head));
  const [first] = prompts;
  const obvious = first && (first.asks || (prompts.length === 1 && !first.head.value.grave));
  // Among many forms none is the obvious one, and an open one would hide the rest.
  const many = prompts.filter(({ head }) => head.value.asks).length > MOST_INLINE;
  const open = many
    ? undefined
    : (prompts.find((draft) => draft.head.value.key === chosen) ??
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
          const { key } = draft.head.value;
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
      <div class="ways" data-brief={options.length > MOST_INLINE || undefined}>
        {options.map((draft) => (
          <Way key={draft.head.value.key} draft={draft} />
        ))}
      </div>
      {rollsUnseen && <RealDiceSwitch />}
    </>
  );
}

/** A seat that runs several characters answers for one at a time. */
export function Prompts({ heads }: { heads: Head[] }) {
  const table = useTable();
  const isPrompted = (heads: Head[]) => heads.some(({ weight }) => weight === "prompt");
  const askings = grouped(heads, ({ character = "" }) => character);
  const [chosen, setChosen] = useState<{ character: string; at: unknown } | undefined>(undefined);
  const kept = useRef("");
  // A choice of character lasts until its answer is sent; others' news never changes it.
  const prompted = askings.filter(([, heads]) => isPrompted(heads));
  const shown =
    askings.find(
      ([character]) => character === chosen?.character && chosen.at === table.acted.value,
    ) ??
    prompted.find(([character]) => character === kept.current) ??
    prompted[0] ??
    askings[0];
  if (!shown) return null;
  kept.current = shown[0];
  const nameOf = ([head]: Head[]) =>
    head?.actor || (table.isGm && table.place.value?.game.gm) || "You";
  const obvious = !shown[0] || (!table.isGm && table.characters.value.length === 1);
  return (
    <>
      {askings.length > 1 ? (
        <div class="actors">
          {askings.map(([character, heads]) => (
            <button
              key={character}
              type="button"
              class="chip"
              aria-pressed={character === shown[0]}
              onClick={() => setChosen({ character, at: table.acted.value })}
            >
              {nameOf(heads)}
              {isPrompted(heads) && <span class="dot" role="img" aria-label="must answer" />}
            </button>
          ))}
        </div>
      ) : (
        !obvious && <p class="caption">As {nameOf(shown[1])}</p>
      )}
      <Question key={shown[0]} heads={shown[1]} />
    </>
  );
}
