import { useLayoutEffect } from "preact/hooks";
import { useTable } from "../table/table";
import type { Draft } from "./draft";

/** Keeps a draft's preview fresh. An `idle` form follows only the seats and its own offer. */
export function usePreview(draft: Draft, idle = false) {
  const table = useTable();
  const news = [table.facts.value, idle || table.sections.value];
  useLayoutEffect(() => {
    draft.refresh();
  }, [draft, draft.head.value.id, ...news]);
  return draft.preview.value;
}
