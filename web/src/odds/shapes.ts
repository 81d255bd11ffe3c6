/** What `/api/odds` sends. */

import type { Theme } from "../wire/shapes";

export interface Parameter {
  name: string;
  label: string;
  help: string;
  default: string | null;
  required: boolean;
  many: boolean;
  sweep: boolean;
  choices: string[];
  examples: string[];
}

export interface Question {
  name: string;
  title: string;
  parameters: Parameter[];
}

/** A game, or any dice if `game` is blank. */
export interface Subject {
  game: string;
  title: string;
  theme?: Theme;
  questions: [Question, ...Question[]];
}

export type Subjects = [Subject, ...Subject[]];

export interface Chance {
  percent: string;
  share: number;
  /** Blank if it is too long to read. */
  fraction: string;
}

/** `exactly` and `at_least` have a row for each case. Only rising numbers have `at_least`. */
export interface Chart {
  title: string;
  labels: string[];
  exactly: Chance[][];
  at_least: Chance[][];
}

export interface Answer {
  title: string;
  /** Empty unless a range was swept. */
  cases: string[];
  figures: Record<string, string>[];
  charts: Chart[];
  notes: string[];
}
