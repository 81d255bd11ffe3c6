/** A rehearsal's report as the server sends it, and the stream that it comes in. */

import type { Table } from "../table/table";
import { Refusal, request } from "../wire/http";

export interface Share {
  name: string;
  count: number;
  share: number;
  low: number;
  high: number;
}

export interface Measure {
  title: string;
  mean: number;
  counts: Record<string, number>;
}

export interface Result {
  runs: number;
  finished: number;
  /** The players' win first. */
  shares: [Share, ...Share[]];
  measures: Measure[];
  spotlight: { name: string; turns: number }[];
}

export interface Sweep {
  label: string;
  now: number;
  points: { value: number; result: Result }[];
}

export interface Report extends Result {
  title: string;
  done: number;
  planned: number;
  sweep: Sweep | null;
}

export interface Choices {
  about: string;
  /** Why there is nothing to rehearse, if so. */
  lacking: string;
  scenes: { id: string; title: string }[];
  dials: { name: string; label: string }[];
}

export const percent = (share: number) => {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 0) return "<1%";
  return rounded === 100 && share < 1 ? ">99%" : `${rounded}%`;
};

/** Calls `hear` with each report so far. Aborting stops the server's work too. */
export async function rehearse(
  table: Table,
  body: unknown,
  signal: AbortSignal,
  hear: (report: Report) => void,
) {
  const response = await request(table.path("rehearsal"), { token: table.token, body, signal });
  const reader = (response.body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    const latest = JSON.parse(lines.at(-1) ?? "null");
    if (latest?.error) throw new Refusal(latest.error);
    if (latest) hear(latest);
  }
}
