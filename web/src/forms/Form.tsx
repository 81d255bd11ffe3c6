import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isNarration, lack } from "../table/answers";
import { mustNotChange } from "../table/changes";
import type { Draft } from "../table/draft";
import { useTable } from "../table/table";
import { ignoreSecondTap } from "../ui/doubleTap";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import { Help, Terms } from "../ui/Terms";
import type { Field, OfferView } from "../wire/types";
import { ConfirmBar } from "./ConfirmBar";
import { RealDiceSwitch } from "./DiceField";
import { Fields, isSettled, subjectOf } from "./Fields";
import { Odds } from "./Odds";
import { usePreview } from "./usePreview";

export function Rule({ offer }: { offer: OfferView }) {
  if (!offer.help) return null;
  return (
    <p class="rule">
      <Help text={offer.help} /> {offer.ruling && <span class="badge">our ruling</span>}
    </p>
  );
}

function showLack(form: HTMLFormElement | null) {
  const lacking = form?.querySelector<HTMLElement>("[aria-invalid]");
  lacking?.closest("details")?.setAttribute("open", "");
  (lacking?.querySelector("input") ?? lacking)?.focus();
  lacking?.scrollIntoView({ block: "center" });
}

/**
 * Names the field in which a click settles the form, if it does.
 * Arrow keys also click on options, but only to pass over them. An open "More" is being filled in.
 */
function decidedBy({ detail, target }: MouseEvent) {
  const field = (target as Element).closest(".choice")?.closest<HTMLElement>("[data-decisive]");
  const settles = detail > 0 && !field?.closest("form")?.querySelector(".tucked[open]");
  return settles ? field?.dataset.decisive : undefined;
}

/** The fields under "More". They are drawn once they are unfolded, or may have to say what they lack. */
function Tucked({ draft, fields }: { draft: Draft; fields: Field[] }) {
  const [wasOpened, setOpened] = useState(false);
  function unfold() {
    setOpened(true);
    draft.previewer.unfold();
  }
  return (
    <details class="fold tucked" onToggle={unfold}>
      <summary>
        <span>More: {[...new Set(fields.map(subjectOf))].join(" · ")}</span>
      </summary>
      <div class="form">
        {(wasOpened || draft.tried.value) && <Fields draft={draft} fields={fields} />}
      </div>
    </details>
  );
}

/** Takes the place of a form whose offer has gone, so that no button is left that cannot work. */
function Gone({ onClose }: { onClose: (() => void) | undefined }) {
  const { drafts, info } = useTable();
  return (
    <div class="confirm">
      <Problem>
        {info.value.paused
          ? "The game is paused, so this must wait."
          : "The table has moved on, so this cannot be done now."}
      </Problem>
      <button type="button" class="button" onClick={onClose ?? (() => drafts.close())}>
        Close
      </button>
    </div>
  );
}

interface Props {
  draft: Draft;
  onDone?(): void;
  /** Gives it a Cancel button, for where no dialog has one. */
  onCancel?(): void;
  /** The fields that a tap has answered. One is shown only if its answer has gone. */
  answered?: string[];
}

export function Form({ draft, onDone, onCancel, answered = [] }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const preview = usePreview(draft);
  const offer = draft.offer.value;
  const { fields: all = [], odds, remarks = [], confirm, problems } = preview ?? {};
  const fields = all.filter(
    (field) =>
      !(field.unlisted || answered.includes(field.name)) || lack(field, draft.answers.value),
  );
  const settled = isSettled(draft);
  const tucked = fields.filter(
    (field) => field.tucked && field.kind !== "dice" && !isNarration(field),
  );
  const change = draft.busy.value ? "" : draft.change.value;
  const told = (settled ? remarks : []).map((remark, at) => (
    <p key={at} class="remark">
      <Terms text={remark} />
    </p>
  ));
  const besideButton = mustNotChange(offer) || (offer.group === "edit" && !draft.rolls);
  useLayoutEffect(() => draft.showForm(), [draft]);
  function submit(event: Event) {
    event.preventDefault();
    send();
  }
  function clicked(event: MouseEvent) {
    const decided = decidedBy(event);
    // The option is chosen only after its click.
    if (decided) setTimeout(() => form.current && send(decided));
  }
  async function send(decided?: string) {
    if (change) {
      ignoreSecondTap();
      draft.lookAgain();
    } else if (await draft.send(decided)) onDone?.();
    else requestAnimationFrame(() => showLack(form.current));
  }
  if (draft.gone.value && !draft.busy.value) return <Gone onClose={onCancel} />;
  if (offer.asks && !preview) {
    return draft.problem.value ? (
      <Problem>{draft.problem.value}</Problem>
    ) : (
      <p class="form-loading" aria-busy="true" />
    );
  }
  return (
    <form
      ref={form}
      class="form"
      aria-label={offer.label}
      onSubmit={submit}
      onClick={clicked}
      onKeyDown={(event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)
      }
    >
      <Fields
        draft={draft}
        fields={fields.filter((field) => !field.tucked && field.kind !== "dice")}
      />
      <Fields draft={draft} fields={fields.filter(isNarration)} />
      {tucked.length > 0 && <Tucked draft={draft} fields={tucked} />}
      {!besideButton && told}
      {settled && problems?.[""] && !draft.problem.value && (
        <p class="remark" data-mood="mixed">
          {problems[""]}
        </p>
      )}
      {settled && odds && <Odds odds={odds} draft={draft} />}
      {settled && <Fields draft={draft} fields={fields.filter(({ kind }) => kind === "dice")} />}
      {draft.rolls && <RealDiceSwitch />}
      <ConfirmBar>
        {besideButton && told.length > 0 && (
          <div class="consequences" tabIndex={told.length > 2 ? 0 : undefined}>
            {told}
          </div>
        )}
        <Problem>{change || draft.problem.value}</Problem>
        <button
          type="submit"
          class={change ? "button" : offer.grave ? "button grave" : "button primary"}
          aria-busy={draft.busy.value}
        >
          {draft.rolls && !change && <Icon name="dice" />}
          {change
            ? "Look again"
            : (settled && confirm) || (offer.verb === "undo" ? "Undo" : offer.label)}
        </button>
        {onCancel && (
          <button type="button" class="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </ConfirmBar>
    </form>
  );
}
