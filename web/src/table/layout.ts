/** Where each offer and panel goes on a seat's screen. */

import type { OfferView, Panel, SeatInfo, Section, Waiting } from "../wire/types";
import { itemsOf, mapSubjects, mapsOf } from "./panels";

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
  offers: OfferView[];
  /** The GM's ways to answer for a player, skip or cancel. */
  overrides: OfferView[];
}

export interface Layout {
  steps: Step[];
  panels: Record<Panel["area"] | "mine", Placed[]>;
  /** Offers by the panel or item that they are about. */
  about: Map<string, OfferView[]>;
  moves: OfferView[];
  menu: OfferView[];
  /** The players' characters, in the same order on every screen. */
  roster: string[];
}

/** Verbs of every game that have a place of their own on the screen, or on the Prepare page. */
const FIXED = new Set(["note", "roll", "undo", "pause", "resume", "plan-scene"]);

const isFixed = ({ verb, group }: OfferView) =>
  FIXED.has(verb) && (group === "table" || group === "undo");
const listed = (offers: OfferView[] = []) => offers.filter(({ unlisted }) => !unlisted);
const isAsked = ({ weight }: OfferView) => weight === "prompt" || weight === "option";

export const isMine = ({ offers }: Step) => offers.some(({ weight }) => weight === "prompt");

function stepOf(key: string, section: Section, all: OfferView[]): Step {
  const { title = "", situation = "", waiting = [] } = section;
  const offers = listed(section.offers);
  const own = offers.filter((offer) => isAsked(offer) && offer.group !== "override");
  // A quiet offer about something, such as conceding, belongs in that thing's menu.
  const overrides = offers.filter(
    (offer) => offer.group === "override" && (isAsked(offer) || (title && !offer.about)),
  );
  if (title) {
    // A section's key ends in the id of its record.
    const id = key.slice(key.indexOf(".") + 1);
    const rulings = all.filter((offer) => offer.about === id && offer.group === "override");
    overrides.push(...rulings.filter((offer) => !overrides.includes(offer)));
  }
  return { key, title, situation, waiting, offers: own, overrides };
}

function panelsOf(sections: [string, Section][], mine: string[]) {
  const panels: Layout["panels"] = {
    stage: [],
    mine: [],
    board: [],
    cast: [],
    opposition: [],
    later: [],
    guide: [],
    pictures: [],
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

/** Places every offer and panel. `mine` are a player's characters, whose sheets and moves come first. */
export function arrange(sections: [string, Section][], mine: string[], seats: SeatInfo[]): Layout {
  const offers = sections.flatMap(([, { offers }]) => listed(offers));
  const steps = sections
    .map(([key, section]) => stepOf(key, section, offers))
    .filter(
      (step) => step.title || step.offers.length || step.overrides.length || step.waiting.length,
    );
  const panels = panelsOf(sections, mine);
  const about = new Map<string, OfferView[]>(seats.map(({ id }) => [id, []]));
  for (const { panel } of Object.values(panels).flat()) {
    // A picture has no menu of its own.
    if (panel.area === "pictures") continue;
    for (const thing of [panel, ...itemsOf(panel), ...mapSubjects(panel)])
      if (thing.about) about.set(thing.about, []);
    // A number with its own minus and plus needs no entry in the menu.
    for (const block of panel.blocks ?? []) {
      if (block.block !== "counter" && block.block !== "dice") continue;
      const tap = block.less ?? block.more;
      if (tap?.verb === "edit" && tap.about) about.set(tap.about, []);
    }
  }
  const roster = [...panels.mine, ...panels.cast].flatMap(({ panel }) => panel.about ?? []).sort();
  const layout: Layout = { steps, panels, about, roster, moves: [], menu: [] };
  const placed = new Set(steps.flatMap((step) => [...step.offers, ...step.overrides]));
  for (const offer of offers) {
    if (placed.has(offer) || isFixed(offer)) continue;
    const subject = offer.about || offer.character || "";
    const move = offer.weight === "move" && offer.group !== "override";
    const home = move && mine.includes(subject) ? undefined : about.get(subject);
    (home ?? (move ? layout.moves : layout.menu)).push(offer);
  }
  return layout;
}
