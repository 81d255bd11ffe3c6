/** The atlas is in no live view: it is fetched, and again when the story tells of a change. */

import { useEffect, useState } from "preact/hooks";
import { newRequest } from "../forms/draft";
import { useFetched } from "../journal/fetching";
import { type Table, useTable } from "../table/table";
import type { Line } from "../wire/shapes";
import type { Kind } from "./shapes";

const changesAtlas = ({ marks, strikes }: Line) => marks?.includes("atlas") || strikes;

export const atlasLink = (table: Table, ...rest: string[]) =>
  ["#/table", table.id, "atlas", ...rest].join("/");

export const newPageLink = (table: Table, kind: Kind, within = "", name = "") =>
  atlasLink(table, "new", kind, within, encodeURIComponent(name));

export function useAtlas<Answer>(path: string, query: Record<string, string> = {}) {
  const table = useTable();
  const latest = table.story.lines.value.findLast(changesAtlas)?.id;
  const [seen, setSeen] = useState(latest);
  useEffect(() => {
    if (latest) setSeen(latest);
  }, [latest]);
  return useFetched<Answer>(path, query, seen);
}

export function change<Answer>(table: Table, path: string, body: object = {}) {
  return table.api<Answer>(`atlas/${path}`, { request: newRequest(), ...body });
}
