/** What the open item comes to: a sheet as a player will see it, or exact odds. */

import "../sheet/sheet.css";
import { useMemo } from "preact/hooks";
import { SheetEditor } from "../sheet/editor";
import { Groups } from "../sheet/Groups";
import { useTable } from "../table/table";
import type { Figure, OddsInput, SheetGroup, TrialOdds } from "../wire/types";
import { useWorkbench } from "./workbench";

/** A part of a bar that is narrower than this has no room for its percentage. */
const LEAST_LABELLED = 0.11;

/** Outcomes of one mood are told apart by shade. */
function shaded(figures: Figure[]) {
  return figures.map((figure, at) => {
    const alike = figures.slice(0, at).filter(({ mood }) => mood === figure.mood).length;
    return { figure, look: { "data-mood": figure.mood, "data-shade": alike % 2 } };
  });
}

function Sweep({ trial, swept }: { trial: TrialOdds; swept: OddsInput }) {
  return (
    <table class="build-sweep">
      <caption class="unseen">The odds at each {swept.name}</caption>
      <tbody>
        {trial.sweep.map(({ value, figures, headline }) => (
          <tr key={value} data-given={value === trial.given[swept.name] || undefined}>
            <th scope="row">{swept.prefix + value}</th>
            <td>
              <div role="img" aria-label={figures.map((f) => `${f.percent} ${f.label}`).join(", ")}>
                {shaded(figures).map(({ figure, look }) => (
                  <span
                    key={figure.label}
                    {...look}
                    style={{ flexGrow: figure.share }}
                    title={`${figure.label}: ${figure.percent}, exactly ${figure.chance}`}
                  >
                    {figure.share >= LEAST_LABELLED && figure.percent}
                  </span>
                ))}
              </div>
            </td>
            <td>
              {headline.percent}
              {headline.label !== trial.odds.headline.label && ` ${headline.label}`}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Trial({ trial }: { trial: TrialOdds }) {
  const bench = useWorkbench();
  const { inputs, given, odds, besides, sweep } = trial;
  const swept = inputs.find(({ name }) => name === trial.across);
  function give(name: string, value: number) {
    bench.given.value = { ...bench.given.value, [name]: value };
    bench.ask();
  }
  function sweepAcross(name: string) {
    bench.across.value = name;
    bench.ask();
  }
  return (
    <div class="card stack build-odds">
      <p class="build-headline" role="status">
        <b>{odds.headline.percent}</b> {odds.headline.label}
      </p>
      {inputs.length > 0 && (
        <div class="buttons">
          {inputs.map(({ name, values, prefix }) => (
            <label key={name} class="build-given">
              {name}
              <select
                value={given[name]}
                onChange={({ currentTarget }) => give(name, Number(currentTarget.value))}
              >
                {values.map((value) => (
                  <option key={value} value={value}>
                    {prefix + value}
                  </option>
                ))}
              </select>
            </label>
          ))}
        </div>
      )}
      <table class="distribution">
        <tbody>
          {shaded([...(odds.charts[0]?.figures ?? []), ...besides]).map(({ figure, look }) => (
            <tr key={figure.label}>
              <th scope="row">{figure.label}</th>
              <td>
                <span class="bar" {...look} style={{ "--share": figure.share }} />
              </td>
              <td title={`Exactly ${figure.chance}`}>{figure.percent}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {odds.covers && <p class="hint">{odds.covers}</p>}
      {swept && (
        <>
          <div class="buttons">
            <b>At each</b>
            {inputs.map(({ name }) => (
              <button
                key={name}
                type="button"
                class="chip"
                aria-pressed={name === swept.name}
                onClick={() => sweepAcross(name)}
              >
                {name}
              </button>
            ))}
          </div>
          <Sweep trial={trial} swept={swept} />
          {sweep.length < swept.values.length && (
            <p class="hint">The rest would take too long. Pick a value above to see its odds.</p>
          )}
        </>
      )}
    </div>
  );
}

function Sheet({ groups }: { groups: SheetGroup[] }) {
  const table = useTable();
  const editor = useMemo(() => new SheetEditor(table), [table]);
  // A sheet keeps its groups where they first were, so new titles need a new one.
  return (
    <div class="sheet">
      <Groups key={groups.map(({ title }) => title).join()} groups={groups} editor={editor} />
    </div>
  );
}

function Advice() {
  return (
    <ol class="card build-advice">
      {useWorkbench().opened.value.advice.map((step) => (
        <li key={step}>{step}</li>
      ))}
    </ol>
  );
}

export function Preview() {
  const bench = useWorkbench();
  const { sheet, trial, no_preview } = bench.review.value ?? {};
  const isAbout = !bench.place.value.length;
  const title = trial ? "Exact odds" : sheet ? "The sheet" : isAbout ? "How to build a game" : "";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="build-preview" aria-label="Preview" tabIndex={0} data-stale={!!no_preview}>
      {title && <h3 class="caption">{title}</h3>}
      {no_preview && <p class="remark">{no_preview}</p>}
      {trial && <Trial trial={trial} />}
      {sheet && <Sheet groups={sheet} />}
      {isAbout && !sheet && !trial && <Advice />}
    </section>
  );
}
