/** What this seat could do to a zone or a token, with the cost and the chance of each way. */

import { Chance } from "../forms/Odds";
import { useTable } from "../table/table";
import { useAnswer } from "../ui/useAnswer";
import type { Preview } from "../wire/fields";
import type { Head } from "../wire/shapes";
import type { Pick } from "./shapes";

function optionsOf(preview: Preview, name: string | undefined) {
  const field = preview.fields.find((one) => one.name === name);
  return field?.kind === "one-of" ? field.options : [];
}

function Prospect(props: { pick: Pick; head: Head; value: string; named: boolean }) {
  const { pick, head, value, named } = props;
  const table = useTable();
  const answers = { [pick.field]: value };
  const news = [head.id, table.sections.value];
  const preview = useAnswer(() => table.preview(head, answers), news).answer?.preview;
  const touched = preview && optionsOf(preview, pick.field).find((one) => one.value === value);
  if (!preview || !touched) return null;

  const ways = optionsOf(preview, pick.compare);
  const title = named && head.actor ? `${head.actor}: ${head.label}` : head.label;
  if (!ways.length) {
    return (
      <button type="button" class="button small map-way" onClick={() => table.open(head, answers)}>
        <span>{title}</span>
        {touched.hint && <span class="hint">{touched.hint}</span>}
        <Chance figure={preview.odds?.headline} />
      </button>
    );
  }
  const facts = [touched.hint, table.oddsOn.value && preview.odds?.headline.label];
  // Where any skill is allowed, those that the rules list come first, in a section of their own.
  const fitting = ways.filter(({ section }) => section === ways[0]?.section);
  return (
    <fieldset class="map-prospect">
      <legend>
        <b>{title}</b> <span class="hint">{facts.filter(Boolean).join(" · ")}</span>
      </legend>
      {fitting.map((way) => (
        <button
          key={way.value}
          type="button"
          class="button small map-way"
          onClick={() => table.open(head, { ...answers, [pick.compare as string]: way.value })}
        >
          <span>{way.label}</span>
          <Chance figure={way.odds} />
        </button>
      ))}
    </fieldset>
  );
}

export function Prospects(props: { picks: Pick[]; value: string; editing: boolean }) {
  const { picks, value, editing } = props;
  const table = useTable();
  const heads = table.offers.value.filter(({ group }) => (group === "edit") === editing);
  return (
    <div class="map-prospects">
      {picks.flatMap((pick) =>
        heads
          .filter(({ verb, about }) => verb === pick.verb && (!pick.about || about === pick.about))
          .map((head) => (
            <Prospect
              key={`${head.key} ${value}`}
              pick={pick}
              head={head}
              value={value}
              named={table.isGm || table.characters.value.length > 1}
            />
          )),
      )}
    </div>
  );
}
