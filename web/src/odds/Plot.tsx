/** Columns for one series, and lines for several. The table beside it says the same in words. */

import "./plot.css";
import { useState } from "preact/hooks";
import type { Chance } from "../wire/types";

const MOST_TICKS = 7;
const MOST_KEYS = 12;
const CEILINGS = [2, 4, 6, 10, 20, 30, 40, 60, 80, 100];
const DASHES = ["none", "9 5", "2 5"];

interface Series {
  name: string;
  chances: Chance[];
}

interface Props {
  labels: string[];
  series: Series[];
}

/** Evenly spaced places among `count`, no more than `most`. */
function spaced(count: number, most: number) {
  const step = Math.ceil(count / most);
  return Array.from({ length: Math.ceil(count / step) }, (_, n) => n * step);
}

function stroke(line: number, lines: number) {
  const turn = (line * 300) / lines;
  return { "--turn": `${turn}deg`, strokeDasharray: DASHES[line % DASHES.length] };
}

export function Plot({ labels, series: all }: Props) {
  const [pointed, point] = useState(-1);
  const series = spaced(all.length, MOST_KEYS).flatMap((at) => all[at] ?? []);
  const highest = 100 * Math.max(...series.flatMap(({ chances }) => chances.map((c) => c.share)));
  const ceiling = CEILINGS.find((ceiling) => ceiling >= highest) ?? 100;
  const height = ({ share }: Chance) => (share * 10_000) / ceiling;
  const longest = Math.max(...labels.map((label) => label.length));
  const ticks = spaced(labels.length, Math.max(3, Math.min(2 * MOST_TICKS, 30 / (longest + 0.5))));

  function follow({ currentTarget, clientX }: PointerEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    point(Math.floor(((clientX - left) / width) * labels.length));
  }

  return (
    <div class="odds-plot" aria-hidden="true">
      <div class="odds-scale">
        <span>{ceiling}%</span>
        <span>{ceiling / 2}%</span>
        <span>0</span>
      </div>
      <svg
        aria-hidden="true"
        viewBox={`0 0 ${labels.length} 100`}
        preserveAspectRatio="none"
        onPointerMove={follow}
        onPointerDown={follow}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && point(-1)}
      >
        {labels[pointed] && <rect class="odds-pointed" x={pointed} width={1} height={100} />}
        <path class="odds-grid" d={[0, 50, 100].map((y) => `M0 ${y}H${labels.length}`).join("")} />
        {series.map(({ name, chances }, line) => (
          <path
            key={name}
            class={series.length > 1 ? "odds-line" : "odds-columns"}
            style={series.length > 1 ? stroke(line, series.length) : undefined}
            d={
              series.length > 1
                ? `M${chances.map((chance, at) => `${at + 0.5} ${100 - height(chance)}`).join("L")}`
                : chances.map((c, at) => `M${at + 0.1} 100v${-height(c)}h.8V100z`).join("")
            }
          />
        ))}
      </svg>
      <div class="odds-ticks">
        {ticks.map((at) => (
          <span key={at} style={{ left: `${((at + 0.5) / labels.length) * 100}%` }}>
            {labels[at]}
          </span>
        ))}
      </div>
      <p class="odds-keys">
        <b>{labels[pointed]}</b>
        {series.map(({ name, chances }, line) => (
          <span key={name}>
            {series.length > 1 && (
              <svg viewBox="0 0 24 4" aria-hidden="true">
                <path class="odds-line" style={stroke(line, series.length)} d="M0 2h24" />
              </svg>
            )}
            {name} <b>{chances[pointed]?.percent}</b>
          </span>
        ))}
      </p>
    </div>
  );
}
