/** The pictures that a view's panels name. */

import { computed } from "@preact/signals";
import type { Table } from "../table/table";
import type { PictureBlock } from "../wire/types";

interface PictureInView extends PictureBlock {
  about: string;
  title: string;
  secret: boolean;
}

function watch(table: Table) {
  // As text, it changes only when a picture does, so no other news draws a picture again.
  const listed = computed(() =>
    JSON.stringify(
      table.sections.value
        .flatMap(([, { panels = [] }]) => panels)
        .flatMap(({ blocks = [], about = "", title, secret = false }) =>
          blocks.flatMap((one) =>
            one.block === "picture" ? { ...one, about, title, secret } : [],
          ),
        ),
    ),
  );
  const all = computed<PictureInView[]>(() => JSON.parse(listed.value));
  const told = computed(
    () => table.story.lines.value.findLast(({ picture, strikes }) => picture || strikes)?.id,
  );
  // The server says hello again after an erasure.
  const hellos = computed(() => table.place.value && ++helloCount);
  const news = computed(() => [hellos.value, told.value, listed.value].join());
  return { all, hellos, news };
}

let helloCount = 0;
const watched = new WeakMap<Table, ReturnType<typeof watch>>();

/** `all` lists them. `news` changes whenever a picture in no panel may have been hidden or erased. */
export function picturesOf(table: Table) {
  const found = watched.get(table) ?? watch(table);
  watched.set(table, found);
  return found;
}

export function pictureFor(table: Table, use: PictureBlock["use"], about?: string) {
  return picturesOf(table).all.value.find(
    (one) => one.use === use && (about === undefined || one.about === about),
  );
}
