/** What has changed between two previews of one form, and what that does to its answers. */

import type { Answers } from "../wire/connection";
import type { Field, OfferView, Preview } from "../wire/types";
import { defaultOf, gonePicks, isChoice, isShared } from "./answers";

/** A preview, the answers that it is of, and the state of the table when it came. */
export interface Snapshot {
  preview: Preview;
  answers: Answers;
  table: unknown[];
}

/** Whether an offer must do exactly what it said: it ends, deletes or undoes something. */
export const mustNotChange = ({ grave, group }: OfferView) => Boolean(grave) || group === "undo";

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const fieldIn = ({ preview }: Snapshot, name: string) =>
  preview.fields.find((field) => field.name === name);

export const sameTable = (before: Snapshot, after: Snapshot) =>
  before.table.every((part, at) => part === after.table[at]);

export const sameAnswers = (before: Snapshot, after: Snapshot) =>
  after.preview.fields.every(({ name }) => same(before.answers[name], after.answers[name]));

export const sameRemarks = (before: Snapshot, after: Snapshot) =>
  same(before.preview.remarks, after.preview.remarks);

/** The answers, less the picks that the person's own change of another answer has ruled out. */
export function withoutRuledOut(before: Snapshot, after: Snapshot, answers: Answers): Answers {
  const kept = { ...answers };
  for (const field of after.preview.fields) {
    const [given, earlier] = [answers[field.name], fieldIn(before, field.name)];
    const goneBefore = earlier ? gonePicks(earlier, given) : [];
    const ruledOut = gonePicks(field, given).filter((pick) => !goneBefore.includes(pick));
    if (!ruledOut.length) continue;
    if (Array.isArray(given)) kept[field.name] = given.filter((pick) => !ruledOut.includes(pick));
    else delete kept[field.name];
  }
  return same(kept, answers) ? answers : kept;
}

/** The presets that were shown in lists that have only grown, where others would now replace them. */
export function presetsToKeep(before: Snapshot, after: Snapshot): Answers {
  const kept: Answers = {};
  for (const field of after.preview.fields) {
    const earlier = fieldIn(before, field.name);
    if (!earlier || !("options" in earlier && "options" in field)) continue;
    if (isShared(field) || after.answers[field.name] !== undefined) continue;
    const [shown, were] = [defaultOf(earlier), earlier.options.map(({ value }) => value)];
    const hasGrown = field.options.length > were.length && !gonePicks(field, were).length;
    if (hasGrown && shown != null && !same(shown, defaultOf(field))) kept[field.name] = shown;
  }
  return kept;
}

/** An answered field that is no longer asked, or one whose preset choice is no longer offered. */
export function lostField(before: Snapshot, after: Snapshot) {
  return before.preview.fields.find((field) => {
    const now = fieldIn(after, field.name);
    if (after.answers[field.name] !== undefined) return !now;
    return now?.kind === "one-of" && gonePicks(now, defaultOf(field)).length > 0;
  });
}

/** A field that was left alone, and now has another default or has just been asked with one. */
export function movedField(before: Snapshot, after: Snapshot) {
  return after.preview.fields.find((field) => {
    if (isShared(field) || after.answers[field.name] !== undefined) return false;
    const earlier = fieldIn(before, field.name);
    if (!earlier) return isChoice(field) && !field.tucked && isSet(field);
    return (
      (isChoice(field) || field.kind === "integer") && !same(defaultOf(earlier), defaultOf(field))
    );
  });
}

const isSet = (field: Field) => [defaultOf(field)].flat().some(Boolean);
