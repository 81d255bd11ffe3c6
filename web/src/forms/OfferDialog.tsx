import { useEffect, useRef } from "preact/hooks";
import type { Draft } from "../table/draft";
import { useTable } from "../table/table";
import { Dialog } from "../ui/Dialog";
import { lazy } from "../ui/lazy";
import { Problem, tell } from "../ui/Notices";
import { hasMouse } from "../ui/viewport";
import { Form, Rule } from "./Form";
import { RollPad } from "./RollPad";

const LookChooser = lazy(async () => (await import("../pictures/LookChooser")).LookChooser);

function Opened({ draft }: { draft: Draft }) {
  const { drafts, story, connection, layout, scene } = useTable();
  const start = useRef<HTMLDivElement>(null);
  const offer = draft.offer.value;
  const close = () => drafts.opened.value === draft && drafts.close();
  const isRollBox = offer.verb === "roll" && offer.group === "table";
  const told = useRef(story.fresh.peek());
  function done() {
    close();
    // Some actions leave no line in the story, such as an anonymous one.
    if (!scene && story.fresh.peek() === told.current) tell("Done.");
  }
  useEffect(() => {
    // On a phone the keyboard would cover the form before it has been read.
    // What is prepared nearly always wants a name, whatever is asked before it.
    const inputs = scene ? "[type=text]:not([role], [inputmode]), textarea" : "input, textarea";
    const first = start.current?.querySelector<HTMLElement>(inputs);
    const untouched = document.activeElement?.matches("h2");
    if (hasMouse() && untouched && first?.matches(":is(textarea, [type=text]):not(.narration *)"))
      first.focus();
  }, []);
  const panels = Object.values(layout.peek().panels).flat();
  const pressedOn = offer.weight === "prompt" || offer.weight === "option" ? "" : offer.about;
  const subject = pressedOn && panels.find(({ panel }) => panel.about === pressedOn)?.panel.title;
  const kicker = [
    ...new Set([offer.actor, subject].filter((name) => name && !offer.label.includes(name))),
    offer.behalf && `for ${offer.behalf}`,
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <Dialog title={offer.label} kicker={kicker} onClose={close}>
      <div ref={start} class="stack">
        {connection.down.value && <Problem>Reconnecting… Your answers are kept.</Problem>}
        <Rule offer={offer} />
        {offer.grave && !offer.help && !draft.asks && <p class="rule">Are you sure?</p>}
        {isRollBox && <RollPad draft={draft} />}
        <Form draft={draft} onDone={done} />
      </div>
    </Dialog>
  );
}

export function OfferDialog() {
  const { drafts } = useTable();
  const draft = drafts.opened.value;
  if (draft?.offer.value.verb === "emblem")
    return <LookChooser offer={draft.offer.value} onClose={() => drafts.close()} />;
  return draft ? <Opened key={draft.offer.value.key} draft={draft} /> : null;
}
