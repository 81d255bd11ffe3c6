import { effect, untracked } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Draft } from "../table/draft";
import { useTable } from "../table/table";

/** Keeps a draft's preview fresh. An `idle` form follows only the seats and its own offer. */
export function usePreview(draft: Draft, idle = false, closed = false) {
  const table = useTable();
  useLayoutEffect(() => {
    const update = () => void draft.update(closed);
    // The effect does the following, so that news does not draw an unchanged form again.
    return effect(() => {
      (idle ? table.info : table.revision).value;
      // The reply to this device's own action may close the form, or bring its preview.
      if (!idle && table.acting.value) return;
      if (!draft.preview.peek()) return untracked(update);
      // A form that is about to close gets the time to do so.
      const timer = setTimeout(update);
      return () => clearTimeout(timer);
    });
  }, [draft, draft.offer.value.id, idle]);
  return draft.preview.value;
}
