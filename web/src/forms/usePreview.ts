import { useLayoutEffect } from "preact/hooks";
import type { Draft } from "../table/draft";
import { useTable } from "../table/table";

/** Keeps a draft's preview fresh. An `idle` form follows only the seats and its own offer. */
export function usePreview(draft: Draft, idle = false, closed = false) {
  const table = useTable();
  const news = idle ? table.info.value : table.revision.value;
  // The reply to this device's own action may close the form, or bring its preview.
  const waits = !idle && table.acting.value > 0;
  useLayoutEffect(() => {
    if (waits) return;
    const update = () => draft.update(closed);
    if (!draft.preview.peek()) return void update();
    // A form that is about to close gets the time to do so.
    const timer = setTimeout(update);
    return () => clearTimeout(timer);
  }, [draft, draft.offer.value.id, news, waits]);
  return draft.preview.value;
}
