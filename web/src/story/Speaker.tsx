import { useEffect } from "preact/hooks";
import { Portrait } from "../pictures/Portrait";
import type { Draft } from "../table/draft";
import { useTable } from "../table/table";
import type { Field } from "../wire/types";

/** Picks whom a note is spoken as. The choice stays for the next note. */
export function Speaker({ draft, fields }: { draft: Draft; fields: Field[] }) {
  const { layout, isGm } = useTable();
  const { cast, opposition, mine } = layout.value.panels;
  const speakers = isGm ? [...cast, ...opposition] : mine;
  const people = speakers.map(({ panel }) => [panel.about, panel.title, panel.secret]);
  const field = fields.find(({ name }) => name === "speaker");
  const options = field && "options" in field ? field.options : [];
  const { speaker, ...others } = draft.answers.value;
  const chosen = options.find(({ value }) => value === speaker);
  const isGone = Boolean(speaker) && fields.length > 0 && !chosen;
  useEffect(() => {
    draft.update();
  }, [people.join()]);
  useEffect(() => {
    if (isGone) draft.replace(others);
  }, [isGone]);
  if (!field) return null;
  return (
    <label class="speaker">
      {chosen && <Portrait who={chosen.value} name={chosen.label} />}
      <span>{field.label}</span>
      <select
        value={chosen?.value ?? options[0]?.value}
        onChange={({ currentTarget: { selectedIndex, value } }) =>
          draft.replace(selectedIndex ? { ...others, speaker: value } : others)
        }
      >
        {options.map(({ value, label, hint }) => (
          <option key={value} value={value}>
            {hint ? `${label} (hidden)` : label}
          </option>
        ))}
      </select>
      {chosen?.hint && <span class="hint">{chosen.hint}</span>}
    </label>
  );
}
