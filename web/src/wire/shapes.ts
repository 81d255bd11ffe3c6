/** What the server sends: the engine's structs as JSON, with their defaults left out. */

export type Mood = "good" | "mixed" | "bad" | "dim";
export type Answers = Record<string, unknown>;

export interface Die {
  /** 0 is a Fudge die. */
  size: number;
  face?: number;
  mood?: Mood;
}

export interface Handful {
  label: string;
  dice: Die[];
  look?: string;
}

export interface Line {
  id: string;
  audience: string[];
  text: string;
  style?: "result" | "stakes" | "note" | "aside" | "scene" | "session";
  mood?: Mood;
  dice?: Handful[];
  seat?: string;
  about?: string;
  marks?: string[];
  strikes?: string[];
}

export interface Head {
  id: string;
  key: string;
  verb: string;
  label: string;
  group: "play" | "override" | "edit" | "table" | "undo";
  weight: "prompt" | "option" | "move" | "quiet";
  asks: boolean;
  help?: string;
  ruling?: boolean;
  about?: string;
  character?: string;
  actor?: string;
  behalf?: string;
  grave?: boolean;
}

export interface Waiting {
  who: string;
  by: string;
}

export interface Section {
  offers?: Head[];
  panels?: Panel[];
  waiting?: Waiting[];
  title?: string;
  situation?: string;
}

export interface Tap {
  verb: string;
  about?: string;
  answers?: Answers;
  at_once?: boolean;
}

export interface Badge {
  text: string;
  mood?: Mood;
}

/** Each kind of block declares the rest of its shape beside the code that draws it. */
export interface Block {
  block: string;
  label: string;
}

export interface Panel {
  title: string;
  area: "stage" | "board" | "cast" | "opposition" | "guide";
  blocks?: Block[];
  about?: string;
  subtitle?: string;
  badges?: Badge[];
  mood?: Mood;
  secret?: boolean;
  wide?: boolean;
}

export interface Seat {
  id: string;
  name: string;
  role: "gm" | "player" | "screen";
  characters?: string[];
  bot?: string;
}

export interface Facts {
  title: string;
  paused: boolean;
  odds: boolean;
  seats: Seat[];
}

export interface Palette {
  page: string;
  card: string;
  ink: string;
  accent: string;
}

export interface DieLook {
  body: string;
  ink: string;
  trim?: "plain" | "ring" | "notch" | "stripe" | "dots";
}

export interface Theme {
  light: Palette;
  dark: Palette;
  emblem: string;
  lettering: "serif" | "sans" | "slab" | "mono" | "poster";
  pattern: "none" | "grid" | "rays" | "waves" | "stars" | "cracks";
  corner: number;
  dice: Record<string, DieLook>;
}

export interface Game {
  name: string;
  title: string;
  blurb: string;
  credit: string;
  /** What this game calls its GM. */
  gm: string;
  theme: Theme;
  starters: { name: string; title: string; blurb: string }[];
}

export interface Hello {
  is: "hello";
  seat: string;
  role: Seat["role"];
  game: Game;
  sections: Record<string, Section>;
  table: Facts;
  present: string[];
  story: Line[];
  earlier: string | null;
}

export interface News {
  is: "news";
  sections?: Record<string, Section | null>;
  table?: Facts;
  story?: Line[];
}

export type Tidings =
  Hello | News | { is: "present"; present: string[] } | { is: "bye"; error: string };
