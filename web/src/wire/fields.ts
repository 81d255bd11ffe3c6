/** The questions that an offer asks, and their odds, as a preview gives them. */

import type { Answers, Mood } from "./shapes";

export interface Figure {
  label: string;
  chance: string;
  percent: string;
  share: number;
  mood?: Mood;
}

export interface Chart {
  title: string;
  figures: Figure[];
}

export interface ShownOdds {
  headline: Figure;
  charts: Chart[];
  covers: string;
  more: boolean;
}

export interface Option {
  value: string;
  label: string;
  hint?: string;
  section?: string;
  die?: number;
  odds?: Figure;
}

interface Question<Kind, Value> {
  kind: Kind;
  name: string;
  label: string;
  help?: string;
  tucked?: boolean;
  default?: Value;
  /** Others may change the default while the form is open. */
  shared?: boolean;
}

export interface OneOf extends Question<"one-of", string> {
  options: Option[];
  /** A tap on an option sends the form. */
  decisive?: boolean;
}

export interface SomeOf extends Question<"some-of", string[]> {
  options: Option[];
  min: number;
  max: number;
}

export interface Integer extends Question<"integer", number> {
  min: number;
  max: number;
  odds?: (Figure | null)[];
}

export interface Text extends Question<"text", string> {
  limit: number;
  long?: boolean;
  required?: boolean;
  example?: string;
  suggestions?: string[];
  file?: string;
}

export interface YesNo extends Question<"yes-no", boolean> {
  odds?: [Figure | null, Figure | null];
}

export interface Dice extends Question<"dice", string> {
  sizes: number[];
  look?: string;
}

export type Field = OneOf | SomeOf | Integer | Text | YesNo | Dice;

export interface Preview {
  fields: Field[];
  odds: ShownOdds | null;
  answers: Answers;
  /** Why an answer does not fit, by its field's name. Under the blank name, why the whole does not. */
  problems: Record<string, string>;
  remarks: string[];
  confirm?: string;
}
