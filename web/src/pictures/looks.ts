/** The colour and the emblem of each person in a view. */

import { computed, signal } from "@preact/signals";
import type { Table } from "../table/table";
import { COLOURS, foeLook, looksOf, type Person } from "./defaultLook";

const list = signal<typeof import("./emblems") | undefined>(undefined);
let loading: Promise<unknown> | undefined;

/** Gives the emblems by group. There are none until their list has come. */
export function emblemGroups() {
  loading ??= import("./emblems").then(
    (loaded) => (list.value = loaded),
    () => (loading = undefined),
  );
  return list.value?.groups ?? [];
}

export const emblemAddress = (name: string) => `assets/emblem-${name}${list.value?.ending}`;

function watch(table: Table) {
  // As text, it changes only when a name or a look does, so no other news draws them again.
  const listed = computed(() => {
    const people: Record<string, Person> = {};
    // Someone may have several cards, and is known by the most public.
    const ranks = new Map<string, number>();
    for (const [, { panels = [] }] of table.sections.value) {
      for (const { about, area, sheet, title, secret, colour, emblem } of panels) {
        if (!about) continue;
        const known = people[about];
        if (colour || emblem) people[about] = { ...known, colour, emblem };
        if (sheet && (area === "cast" || area === "opposition")) {
          const rank = secret ? 2 : area === "cast" ? 0 : 1;
          if (rank < (ranks.get(about) ?? Infinity)) {
            ranks.set(about, rank);
            people[about] = { ...known, name: title, inParty: rank === 0 };
          }
        }
      }
    }
    return JSON.stringify(people);
  });
  const chosen = computed<Record<string, Person>>(() => JSON.parse(listed.value));
  return { chosen, drawn: computed(() => looksOf(chosen.value, emblemGroups())) };
}

const watched = new WeakMap<Table, ReturnType<typeof watch>>();

function watching(table: Table) {
  const found = watched.get(table) ?? watch(table);
  watched.set(table, found);
  return found;
}

/** By id, the name of each person with a sheet, and what was chosen for them or for any foe. */
export const peopleOf = (table: Table) => watching(table).chosen.value;

/** Gives a CSS `colour`, and the address of a white emblem. `given` is for someone not in view. */
export function lookOf(table: Table, who: string, name: string, given?: Person) {
  const look = watching(table).drawn.value[who] ?? given;
  const groups = emblemGroups();
  const isKnown = groups.some(([, names]) => names.includes(look?.emblem ?? ""));
  const fallback = () => foeLook(who, look?.name ?? name, groups);
  const emblem = (isKnown && look?.emblem) || fallback().emblem;
  const colourName = look?.colour || fallback().colour;
  return { colourName, colour: COLOURS[colourName], emblem, src: emblem && emblemAddress(emblem) };
}
