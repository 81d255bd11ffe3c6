/** Reading what is in no live view, as the seat whose screen this is. */

import { type Table, useTable } from "../table/table";
import { warn } from "../ui/Notices";
import { saveResponse } from "../ui/saving";
import { useAnswer } from "../ui/useAnswer";
import { request } from "../wire/http";

export type Query = Record<string, string>;

function address(table: Table, path: string, query: Query) {
  return `${path}?${new URLSearchParams({ ...query, ...(table.as && { as: table.as }) })}`;
}

/** Asked again whenever `fresh` changes. Until then, the last answer stands. */
export function useFetched<Answer>(path: string, query: Query = {}, fresh: unknown = "") {
  const table = useTable();
  const whole = address(table, path, query);
  return useAnswer(() => table.api<Answer>(whole), [whole, fresh]);
}

/** Saves one of the table's files, or says why it cannot. */
export function download(table: Table, path: string, query: Query = {}) {
  const whole = table.path(address(table, path, query));
  return request(whole, { token: table.token }).then(saveResponse).catch(warn);
}

/** Changes with the story, but not for a note or an aside, which change nothing that is summed up. */
export function useLatestEvent() {
  const { lines } = useTable().story;
  return lines.value.findLast(
    ({ style, strikes }) => strikes || (style !== "note" && style !== "aside"),
  )?.id;
}
