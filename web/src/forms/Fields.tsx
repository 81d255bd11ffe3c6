import type { ComponentType } from "preact";
import { useId } from "preact/hooks";
import { gonePicks, lack, shownValue } from "../table/answers";
import type { Draft } from "../table/draft";
import { lazy } from "../ui/lazy";
import type { Field } from "../wire/types";
import { Choices, YesNoField } from "./Choices";
import { DiceField } from "./DiceField";
import type { FieldProps } from "./field";
import { NumberField } from "./NumberField";
import { TextField } from "./TextField";

const PictureField = lazy(async () => (await import("../pictures/PictureField")).PictureField);

export const FIELD_VIEWS = {
  "one-of": Choices,
  "some-of": Choices,
  integer: NumberField,
  text: TextField,
  "yes-no": YesNoField,
  dice: DiceField,
};

/** Whether the preview speaks of this person's choices, and not of the server's stand-ins. */
export function isSettled(draft: Draft) {
  const fields = draft.preview.value?.fields ?? [];
  return fields.every((field) => field.kind === "text" || !lack(field, draft.answers.value));
}

/** "Grace", of a field labelled "Grace: marks". */
export const subjectOf = ({ label }: Field) => label.split(": ")[0];

/** Neighbouring numbers with one subject make a row. Any other field has a row to itself. */
function rowsOf(fields: Field[]) {
  const rows: [Field, ...Field[]][] = [];
  for (const field of fields) {
    const row = rows.at(-1);
    const numbers = [row?.[0], field].every(
      (one) => one?.kind === "integer" && one.label.includes(": "),
    );
    if (row && numbers && subjectOf(row[0]) === subjectOf(field)) row.push(field);
    else rows.push([field]);
  }
  return rows;
}

export function Fields({ draft, fields }: { draft: Draft; fields: Field[] }) {
  const id = useId();
  const answers = draft.answers.value;
  const headline = isSettled(draft) ? draft.preview.value?.odds?.headline : undefined;
  function view(field: Field, subject?: string) {
    const View = FIELD_VIEWS[field.kind] as ComponentType<FieldProps<Field>>;
    const value = shownValue(field, answers);
    const speaks = draft.tried.value || gonePicks(field, value).length > 0;
    const problem = speaks ? lack(field, answers) : "";
    if (field.kind === "one-of" && field.pictures)
      return <PictureField key={field.name} {...{ field, value, problem, draft }} />;
    return (
      <View
        key={field.name}
        id={`${id}-${encodeURIComponent(field.name)}`}
        field={field}
        subject={subject}
        value={value}
        problem={problem}
        headline={headline}
        labelOf={(pick) => draft.labels.get(`${field.name} ${pick}`)}
        set={(value, typing) => draft.set(field.name, value, typing)}
        unfold={() => draft.previewer.unfold()}
      />
    );
  }
  return (
    <>
      {rowsOf(fields).map((row) => {
        const [first] = row;
        if (row.length === 1) return view(first);
        return (
          <div key={first.name} class="numbers">
            <b aria-hidden="true">{subjectOf(first)}</b>
            {row.map((field) => view(field, `${subjectOf(first)}: `))}
          </div>
        );
      })}
    </>
  );
}
