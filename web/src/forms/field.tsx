import type { ComponentChildren } from "preact";
import { Help } from "../ui/Terms";
import type { Field, Figure } from "../wire/types";

export interface FieldProps<Kind extends Field> {
  field: Kind;
  id: string;
  /** The start of its label, where its row shows that already. */
  subject: string | undefined;
  value: unknown;
  /** What it lacks, once someone has tried to send the form. */
  problem: string;
  /** The chance with the answers so far. */
  headline: Figure | undefined;
  /** The label that a picked option had, before it went. */
  labelOf(value: string): string | undefined;
  set(value: unknown, typing?: boolean): void;
  /** Says that its tucked options are on the screen, so that they get their odds. */
  unfold?(): void;
}

/** Ties a control to the words under its label. */
export function described({ id, problem }: FieldProps<Field>) {
  return { "aria-describedby": `${id}-notes`, "aria-invalid": problem ? true : undefined };
}

export function Notes({ field, id, problem }: FieldProps<Field>): ComponentChildren {
  return (
    <div id={`${id}-notes`} class="field-notes">
      {field.help && (
        <p class="hint">
          <Help text={field.help} />
        </p>
      )}
      {problem && <p class="lack">{problem}</p>}
    </div>
  );
}
