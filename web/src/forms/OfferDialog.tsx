import { useEffect, useRef } from "preact/hooks";
import { useTable } from "../table/table";
import { Dialog } from "../ui/Dialog";
import { Problem, tell } from "../ui/Notices";
import { hasMouse } from "../ui/viewport";
import type { Draft } from "./draft";
import { Form, Rule } from "./Form";
import { RollPad } from "./RollPad";

function Opened({ draft }: { draft: Draft }) {
  const { drafts, story, connection, layout } = useTable();
  const start = useRef<HTMLDivElement>(null);
  const head = draft.head.value;
  const close = () => drafts.opened.value === draft && drafts.close();
  const isRollBox = head.verb === "roll" && head.group === "table";
  const told = useRef(story.fresh.peek());
  function done() {
    close();
    // Some actions leave no line in the story, such as an anonymous one.
    if (story.fresh.peek() === told.current) tell("Done.");
  }
  useEffect(() => {
    // On a phone the keyboard would cover the form before it has been read.
    const first = start.current?.querySelector<HTMLElement>("input, textarea");
    const untouched = document.activeElement?.matches("h2");
    if (hasMouse() && untouched && first?.matches("textarea, [type=text]")) first.focus();
  }, []);
  const panels = Object.values(layout.value.panels).flat();
  const pressedOn = head.weight === "prompt" || head.weight === "option" ? "" : head.about;
  const subject = pressedOn && panels.find(({ panel }) => panel.about === pressedOn)?.panel.title;
  const kicker = [
    ...new Set([head.actor, subject].filter((name) => name && !head.label.includes(name))),
    head.behalf && `for ${head.behalf}`,
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <Dialog title={head.label} kicker={kicker} onClose={close}>
      <div ref={start} class="stack">
        {connection.down.value && <Problem>Reconnecting… Your answers are kept.</Problem>}
        <Rule head={head} />
        {head.grave && !head.help && !draft.asks && <p class="rule">Are you sure?</p>}
        {isRollBox && <RollPad draft={draft} />}
        <Form draft={draft} onDone={done} />
      </div>
    </Dialog>
  );
}

export function OfferDialog() {
  const draft = useTable().drafts.opened.value;
  return draft ? <Opened key={draft.head.value.key} draft={draft} /> : null;
}
