/** When lines were told, in the reader's time zone. */

import { toldAt } from "../table/story";
import type { Line } from "../wire/types";

const PAUSE_MS = 10 * 60 * 1000;

const dayOf = (time: number) => new Date(time).toDateString();

const clockTime = (time: number) => new Date(time).toLocaleTimeString([], { timeStyle: "short" });

function dayName(time: number, now: number) {
  const [day, today] = [new Date(time), new Date(now)];
  const yesterday = new Date(now).setDate(today.getDate() - 1);
  if (dayOf(time) === dayOf(now)) return "Today";
  if (dayOf(time) === dayOf(yesterday)) return "Yesterday";
  const year = day.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString([], { weekday: "long", day: "numeric", month: "long", year });
}

export const fullTime = (line: Line) =>
  new Date(toldAt(line)).toLocaleString([], { dateStyle: "full", timeStyle: "short" });

export const briefTime = (line: Line) =>
  `${dayName(toldAt(line), Date.now())}, ${clockTime(toldAt(line))}`;

/** Gives the day if a line starts one, and its time if it ends a pause. Live play has neither. */
export function timeLabel(line: Line, before: Line | undefined, now = Date.now()) {
  const [time, earlier] = [toldAt(line), before ? toldAt(before) : now];
  if (dayOf(time) !== dayOf(earlier)) return { day: dayName(time, now), time: clockTime(time) };
  return Math.abs(time - earlier) < PAUSE_MS ? undefined : { day: "", time: clockTime(time) };
}
