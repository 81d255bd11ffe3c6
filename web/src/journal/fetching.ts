/** Reading what is in no live view, as the seat whose screen this is. */

import { type Table, useTable } from "../table/table";
import { useAnswer } from "../ui/useAnswer";

export type Query = Record<string, string>;

export function address(table: Table, path: string, query: Query = {}) {
  return `${path}?${new URLSearchParams({ ...query, ...(table.as && { as: table.as }) })}`;
}

/** Asked again whenever `fresh` changes. Until then, the last answer stands. */
export function useFetched<Answer>(path: string, query: Query = {}, fresh: unknown = "") {
  const table = useTable();
  const whole = address(table, path, query);
  return useAnswer(() => table.api<Answer>(whole), [whole, fresh]);
}

/** Changes with the story, but not for a note or an aside, which change nothing that is summed up. */
export function useLatestEvent() {
  const { lines } = useTable().story;
  return lines.value.findLast(
    ({ style, strikes }) => strikes || (style !== "note" && style !== "aside"),
  )?.id;
}
