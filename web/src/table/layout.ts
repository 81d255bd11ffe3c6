/** Where each offer and panel goes on a seat's screen. */

import { itemsOf } from "../blocks/Listing";
import type { Adjustable } from "../blocks/Tappable";
import { mapSubjects, mapsOf } from "../map/shapes";
import type { Head, Panel, Seat, Section, Waiting } from "../wire/shapes";

export interface Placed {
  key: string;
  panel: Panel;
}

export interface Step {
  key: string;
  title: string;
  situation: string;
  waiting: Waiting[];
  /** This seat's own prompts and options. */
  heads: Head[];
  /** The GM's ways to answer for a player, skip or cancel. */
  overrides: Head[];
}

export interface Layout {
  steps: Step[];
  panels: Record<Panel["area"] | "mine", Placed[]>;
  /** Offers by the panel or item that they are about. */
  about: Map<string, Head[]>;
  moves: Head[];
  menu: Head[];
  /** The players' characters, in the same order on every screen. */
  roster: string[];
}

/** Verbs of every game that have a place of their own on the screen. */
const FIXED = new Set(["note", "roll", "undo", "pause", "resume"]);

const isFixed = ({ verb, group }: Head) =>
  FIXED.has(verb) && (group === "table" || group === "undo");
const isAsked = ({ weight }: Head) => weight === "prompt" || weight === "option";

export const isMine = ({ heads }: Step) => heads.some(({ weight }) => weight === "prompt");

function stepOf(
  key: string,
  { title = "", situation = "", waiting = [], offers = [] }: Section,
  all: Head[],
): Step {
  const heads = offers.filter((head) => isAsked(head) && head.group !== "override");
  // A quiet offer about something, such as conceding, belongs in that thing's menu.
  const overrides = offers.filter(
    (head) => head.group === "override" && (isAsked(head) || (title && !head.about)),
  );
  if (title) {
    // A section's key ends in the id of its record.
    const id = key.slice(key.indexOf(".") + 1);
    const rulings = all.filter((head) => head.about === id && head.group === "override");
    overrides.push(...rulings.filter((head) => !overrides.includes(head)));
  }
  return { key, title, situation, waiting, heads, overrides };
}

function panelsOf(sections: [string, Section][], mine: string[]) {
  const panels: Layout["panels"] = {
    stage: [],
    mine: [],
    board: [],
    cast: [],
    opposition: [],
    guide: [],
  };
  for (const [key, section] of sections) {
    for (const [at, panel] of (section.panels ?? []).entries()) {
      const own = panel.area === "cast" && mine.includes(panel.about ?? "");
      panels[own ? "mine" : panel.area].push({ key: `${key} ${at}`, panel });
    }
  }
  // A player's own map comes before any other.
  const standsIn = ({ panel }: Placed) =>
    mapsOf(panel).some(({ tokens }) => tokens.some(({ who }) => mine.includes(who)));
  panels.stage.sort((one, other) => Number(standsIn(other)) - Number(standsIn(one)));
  return panels;
}

/** `mine` are a player's own characters, whose sheets and moves come first. */
export function arrange(sections: [string, Section][], mine: string[], seats: Seat[]): Layout {
  const offers = sections.flatMap(([, { offers = [] }]) => offers);
  const steps = sections
    .map(([key, section]) => stepOf(key, section, offers))
    .filter(
      (step) => step.title || step.heads.length || step.overrides.length || step.waiting.length,
    );
  const panels = panelsOf(sections, mine);
  const about = new Map<string, Head[]>(seats.map(({ id }) => [id, []]));
  for (const { panel } of Object.values(panels).flat()) {
    for (const thing of [panel, ...itemsOf(panel), ...mapSubjects(panel)])
      if (thing.about) about.set(thing.about, []);
    // A number with its own minus and plus needs no entry in the menu.
    for (const { less, more } of (panel.blocks ?? []) as Adjustable[]) {
      const tap = less ?? more;
      if (tap?.verb === "edit" && tap.about) about.set(tap.about, []);
    }
  }
  const roster = [...panels.mine, ...panels.cast].flatMap(({ panel }) => panel.about ?? []).sort();
  const layout: Layout = { steps, panels, about, roster, moves: [], menu: [] };
  const placed = new Set(steps.flatMap((step) => [...step.heads, ...step.overrides]));
  for (const head of offers) {
    if (placed.has(head) || isFixed(head)) continue;
    const subject = head.about || head.character || "";
    const move = head.weight === "move" && head.group !== "override";
    const home = move && mine.includes(subject) ? undefined : about.get(subject);
    (home ?? (move ? layout.moves : layout.menu)).push(head);
  }
  return layout;
}
