import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { handfulInWords } from "../dice/words";
import { usePageTitle } from "../look/theme";
import { isMine } from "./layout";
import { waitingWords } from "./Steps";
import { useTable } from "./table";

/** Tells a screen reader the dice, the outcome and whose move it is, and flags the tab's title. */
export function Announcer() {
  const table = useTable();
  const turn = useComputed(() =>
    table.layout.value.steps
      .map(
        (step) =>
          `${step.title.replace(/[^.?!]$/, "$&.")} ${isMine(step) ? "Your move" : waitingWords(table, step.waiting)}.`,
      )
      .join(" "),
  ).value;
  const mine = useComputed(() => table.layout.value.steps.some(isMine)).value;
  usePageTitle(`${mine ? "Your move · " : ""}${table.facts.value.title}`);
  useEffect(() => {
    if (mine && document.hidden && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }, [mine]);
  return (
    <div class="unseen">
      <div role="log" aria-label="News">
        {table.story.fresh.value.map(({ id, text, dice = [] }) => (
          <p key={id}>{[...dice.map(handfulInWords), text].join(". ")}</p>
        ))}
      </div>
      <p role="status">{turn}</p>
    </div>
  );
}
