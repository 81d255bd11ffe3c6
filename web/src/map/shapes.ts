/** The map block, as tableside.table.zones.block sends it. */

import type { Mood, Panel, Tap } from "../wire/shapes";

export type Sign =
  "cover" | "rough" | "danger" | "doom" | "wall" | "high" | "tilt" | "push" | "find";

export interface Mark {
  text: string;
  sign?: Sign;
  detail?: string;
  free?: number;
  toward?: string;
  about?: string;
}

export interface Zone {
  id: string;
  name: string;
  x: number;
  y: number;
  enter?: number;
  leave?: number;
  impassable?: boolean;
  hidden?: boolean;
  look?: { marks?: Mark[]; goal?: Mood; lit?: boolean; hint?: string; tap?: Tap };
}

export interface Token {
  who: string;
  zone: number;
  look: {
    name: string;
    side?: 1 | 2;
    detail?: string;
    count?: number;
    out?: boolean;
    marks?: Mark[];
  };
  hidden?: boolean;
}

export interface Progress {
  label: string;
  value?: number;
  of?: number;
  mood?: Mood;
}

export interface Pick {
  verb: string;
  field: string;
  on?: "token";
  compare?: string;
  about?: string;
}

export interface ZoneMap {
  block: "map";
  label: string;
  map: string;
  zones: Zone[];
  links: [number, number][];
  tokens: Token[];
  track?: boolean;
  turn?: string;
  progress?: Progress[];
  picks?: Pick[];
}

export function neighbours(map: ZoneMap, zone: Zone): Zone[] {
  const at = map.zones.indexOf(zone);
  const touching = map.links.filter(([a, b]) => a === at || b === at);
  return touching.flatMap(([a, b]) => map.zones[a === at ? b : a] ?? []);
}

export function standingIn(map: ZoneMap, zone: Zone): Token[] {
  return map.tokens.filter((token) => map.zones[token.zone] === zone);
}

export function mapsOf({ blocks = [] }: Panel): ZoneMap[] {
  return blocks.filter(({ block }) => block === "map") as ZoneMap[];
}

/** The records whose offers a panel's maps show: each map itself, and its marks. */
export function mapSubjects(panel: Panel): { about?: string }[] {
  return mapsOf(panel).flatMap(({ map, zones, tokens }) => [
    { about: map },
    ...[...zones, ...tokens].flatMap(({ look }) => look?.marks ?? []),
  ]);
}
