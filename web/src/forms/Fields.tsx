import type { ComponentType } from "preact";
import { useId } from "preact/hooks";
import type { Field } from "../wire/fields";
import { lack, shownValue } from "./answers";
import { Choices, YesNoField } from "./Choices";
import { DiceField } from "./DiceField";
import type { Draft } from "./draft";
import type { FieldProps } from "./field";
import { NumberField } from "./NumberField";
import { TextField } from "./TextField";

const KINDS = {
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

export function Fields({ draft, fields }: { draft: Draft; fields: Field[] }) {
  const id = useId();
  const answers = draft.answers.value;
  const headline = isSettled(draft) ? draft.preview.value?.odds?.headline : undefined;
  return (
    <>
      {fields.map((field) => {
        const View = KINDS[field.kind] as ComponentType<FieldProps<Field>>;
        return (
          <View
            key={field.name}
            id={`${id}-${encodeURIComponent(field.name)}`}
            field={field}
            value={shownValue(field, answers)}
            problem={draft.tried.value ? lack(field, answers) : ""}
            headline={headline}
            set={(value, typing) => draft.set(field.name, value, typing)}
          />
        );
      })}
    </>
  );
}
