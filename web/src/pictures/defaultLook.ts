/** The colour and emblem of someone for whom none was chosen. */

type Groups = [string, string[]][];

export interface Person {
  name?: string | undefined;
  colour?: string | undefined;
  emblem?: string | undefined;
  /** Whether they are of the party, and in the players' sight. */
  inParty?: boolean | undefined;
}

/** White is legible on each, so they serve on light pages and on dark. */
export const COLOURS: Record<string, string> = {
  red: "#c92f2a",
  orange: "#bf520a",
  gold: "#926c00",
  olive: "#66731a",
  green: "#23803a",
  teal: "#0a7c78",
  sky: "#1277ab",
  blue: "#2b56d0",
  navy: "#26387a",
  violet: "#7446cf",
  plum: "#922c9c",
  pink: "#cc357f",
  wine: "#831d3c",
  brown: "#7a4a2a",
  slate: "#5a6b7b",
  black: "#2c2c34",
};

/** Defaults come from this many groups at the head of the list. They suit anyone in any game. */
const NEUTRAL_GROUPS = 3;
/** It shares no factor with the number of colours, so Guards 1 to 16 all differ. */
const COLOUR_STEP = 7;
/** Guard 1 gives way to a hero by taking the look of Guard 8, and not that of Guard 2. */
const FOE_STEP = 7;

function checksum(text: string) {
  let sum = 0;
  for (const letter of text) {
    sum = Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}

function parts(name: string) {
  const [, stem = "", number = ""] = /^(.*?) ?(\d{0,6})$/s.exec(name.toLowerCase()) ?? [];
  return { stem, number: Number(number) };
}

/** `skip` gives the next colours to try, if the first is taken. */
export function defaultColour(name: string, skip = 0) {
  const { stem, number } = parts(name);
  const names = Object.keys(COLOURS);
  return names[(checksum(stem) + (number + skip) * COLOUR_STEP) % names.length] ?? "";
}

/** "The grey wolf" gets the wolf. Numbered foes do not, so colour is not all that differs. */
function namedEmblem(name: string, groups: Groups) {
  const { stem, number } = parts(name);
  const words = stem.split(/\P{L}+/u).map((word) => word.replace(/s$/, ""));
  const isNamed = (one: string) => words.includes(one.replace(/-head$|-face$|s$/, ""));
  return number ? undefined : groups.flatMap(([, names]) => names).find(isNamed);
}

export function defaultEmblem(name: string, groups: Groups, skip = 0) {
  // The first screen is drawn before the list of emblems has come.
  if (!groups.length) return "";
  const { stem, number } = parts(name);
  const named = !skip && namedEmblem(name, groups);
  const neutral = groups.slice(0, NEUTRAL_GROUPS).flatMap(([, names]) => names);
  return named || (neutral[(checksum(`${stem} emblem`) + number + skip) % neutral.length] ?? "");
}

/** Gives the first of `nth(0)`, `nth(1)`… that nobody has, or `nth(0)` if all are taken. */
function firstFree(taken: Set<string | undefined>, nth: (skip: number) => string) {
  const tries = Object.keys(COLOURS).map((_, skip) => skip);
  return nth(tries.find((skip) => !taken.has(nth(skip))) ?? 0);
}

/** The default of someone outside the party. Their id tells namesakes apart, if no number does. */
export function foeLook(id: string, name: string, groups: Groups, party: Person[] = []) {
  const own = parts(name).number ? 0 : checksum(id);
  const colours = new Set(party.map((one) => one.colour));
  const emblems = new Set(party.map((one) => one.emblem));
  const nthEmblem = (skip: number) =>
    (!skip && namedEmblem(name, groups)) || defaultEmblem(name, groups, own + skip * FOE_STEP);
  return {
    colour: firstFree(colours, (skip) => defaultColour(name, own + skip * FOE_STEP)),
    emblem: firstFree(emblems, nthEmblem),
  };
}

/**
 * Gives everyone who has a name a colour and an emblem. No default is one that the party has. A
 * foe's depends on no other foe, so hiding or revealing one changes nobody's, on any screen.
 */
export function looksOf(people: Record<string, Person>, groups: Groups) {
  const named = Object.entries(people)
    .filter(([, { name }]) => name !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const party = named.filter(([, { inParty }]) => inParty);
  const colours = new Set(party.map(([, { colour }]) => colour));
  const emblems = new Set(party.map(([, { emblem }]) => emblem));
  const looks = { ...people };
  const taken: Person[] = [];
  for (const [id, { name = "", colour, emblem }] of party) {
    const look = {
      name,
      colour: colour || firstFree(colours, (skip) => defaultColour(name, skip)),
      emblem: emblem || firstFree(emblems, (skip) => defaultEmblem(name, groups, skip)),
    };
    colours.add(look.colour);
    emblems.add(look.emblem);
    taken.push(look);
    looks[id] = look;
  }
  for (const [id, { name = "", colour, emblem, inParty }] of named) {
    if (inParty) continue;
    const look = foeLook(id, name, groups, taken);
    looks[id] = { name, colour: colour || look.colour, emblem: emblem || look.emblem };
  }
  return looks;
}
