/** What is new since a seat's last visit, on any of its devices. */

import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useTable } from "../table/table";
import { api } from "../wire/http";
import type { Line, ReadMark } from "../wire/types";

/**
 * Gives the new lines, and keeps the seat's mark while `box` shows the story's end.
 * The mark is saved on arriving and on leaving, so that live play costs no writes.
 */
export function useUnread(box: RefObject<HTMLElement | null>, view: { following: boolean }) {
  const table = useTable();
  const { story } = table;
  const [span, setSpan] = useState({ after: "", through: "" });
  const isNews = ({ seat, marks }: Line) =>
    seat !== table.place.peek()?.seat || Boolean(marks?.includes("standing order"));
  useEffect(() => {
    if (table.viewKey) return;
    const element = box.current as HTMLElement;
    const last = () => story.lines.peek().at(-1)?.id ?? "";
    let [seen, saved, inView, isAway] = ["", "", false, true];
    function look() {
      if (!inView || isAway) return;
      story.unopened.value = false;
      if (view.following) seen = last();
    }
    function save() {
      if (seen <= saved) return;
      const options = { token: table.token, body: { line: seen }, keepalive: true };
      // If it fails, the next try covers it.
      api<ReadMark>(table.path("read"), options).then(
        ({ line }) => {
          saved = line;
        },
        () => {},
      );
    }
    async function arrive() {
      const mark = await table.api<ReadMark>("read").catch(() => undefined);
      saved = mark?.line ?? saved;
      const after = [saved, seen].sort().at(-1);
      if (after && after < last()) {
        setSpan({ after, through: last() });
        story.unopened.value = story.lines.peek().some((line) => line.id > after && isNews(line));
      }
      isAway = document.hidden;
      // A first visit has nothing new, and starts the count even if the story is never opened.
      if (mark && !after) seen = last();
      look();
      save();
    }
    function leave() {
      isAway = true;
      save();
    }
    const turned = () => (document.hidden ? leave() : arrive());
    const shown = new IntersectionObserver((entries) => {
      inView = entries.at(-1)?.isIntersecting ?? false;
      look();
    });
    shown.observe(element);
    const unsubscribe = story.lines.subscribe(look);
    const listening = new AbortController();
    const { signal } = listening;
    element.addEventListener("scroll", look, { signal });
    document.addEventListener("visibilitychange", turned, { signal });
    addEventListener("pagehide", leave, { signal });
    arrive();
    return () => {
      leave();
      shown.disconnect();
      unsubscribe();
      listening.abort();
    };
  }, [table]);
  const lines = story.lines.value;
  const fresh = lines.filter(
    (line) => line.id > span.after && line.id <= span.through && isNews(line),
  );
  /** Says whether there are new lines before the first that has been fetched. */
  const startsEarlier = () =>
    Boolean(story.earlier.peek()) && (story.lines.peek()[0]?.id ?? "") > span.after;
  return { fresh, visit: span.through, startsEarlier };
}
