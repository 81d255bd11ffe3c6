import { Portrait } from "../pictures/Portrait";
import type { Placed, Step } from "../table/layout";
import { useTable } from "../table/table";
import { waitingWords } from "../table/waiting";
import { Badges } from "../ui/Badges";
import type { Panel } from "../wire/types";
import { OpenBlocks } from "./Board";
import { Fitted } from "./Fitted";
import { belongsTo, outcomesOf } from "./parts";
import { Told } from "./Told";
import type { Roll } from "./useRollInHand";

const LONGEST_FRACTION = 16;

function Odds({ roll: { label, odds }, headed }: { roll: Roll; headed: boolean }) {
  const { headline } = odds;
  const outcomes = outcomesOf(odds);
  return (
    <section class="tv-odds" aria-label={`Odds: ${label}`}>
      {headed && (
        <h3 class="kicker" dir="auto">
          {label}
        </h3>
      )}
      <p data-mood={headline.mood}>
        <b>{headline.percent}</b> <span>{headline.label}</span>{" "}
        {headline.chance.length <= LONGEST_FRACTION && headline.chance.includes("/") && (
          <small>exactly {headline.chance.replace("/", " in ")}</small>
        )}
      </p>
      <div class="tv-shares" aria-hidden="true">
        {(outcomes ?? [headline]).map(({ label, share, mood }) => (
          <i key={label} data-mood={mood} style={{ width: `${share * 100}%` }} />
        ))}
      </div>
      {outcomes && (
        <ul>
          {outcomes.map(({ label, percent, mood }) => (
            <li key={label} data-mood={mood}>
              <b>{percent}</b> {label}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

interface Props {
  scene: Panel | undefined;
  step: Step | undefined;
  /** The panels of the open steps. */
  panels: Placed[];
  roll: Roll | undefined;
  people: Placed[];
  /** The ids of the characters in the spotlight. */
  lit: string[];
}

/** The middle of the stage: who acts, for what, at what odds, and what came of it. */
export function Action({ scene, step, panels, roll, people, lit }: Props) {
  const table = useTable();
  const { steps } = table.layout.value;
  const also = [...new Set(steps.map(({ title }) => title))].filter((one) => one !== step?.title);
  const stars = people.filter(({ panel }) => lit.includes(panel.about ?? ""));
  const star = stars.length === 1 ? stars[0]?.panel : undefined;
  const drawn = panels.filter((one) => step && belongsTo(step, one));
  const showsFaces = drawn
    .flatMap(({ panel }) => panel.blocks ?? [])
    .flatMap((block) => (block.block === "dice" ? block.handfuls : []))
    .some(({ dice }) => dice.some(({ face }) => face !== undefined));
  const hasResult = table.story.latest.value.some(({ style, dice }) => style === "result" || dice);
  const setting = scene?.blocks?.find((block) => block.block === "text" && !block.label);
  const isAwaited = step?.waiting.some(({ by }) => lit.includes(by));
  const isBrief = hasResult && !roll;
  const isAtRest = !step && !roll && !hasResult;
  const now = (step || roll) && (
    <section class="tv-now" aria-label="Now" data-brief={isBrief || undefined}>
      {star && (isAwaited || roll?.character) && (
        <Portrait who={star.about ?? ""} name={star.title} />
      )}
      <div>
        <p class="kicker" dir="auto">
          {step ? waitingWords(table, step.waiting) : star && `${star.title} weighs the odds`}
        </p>
        <h2 dir="auto">{step?.title ?? roll?.label}</h2>
        {step?.situation && <p dir="auto">{step.situation}</p>}
      </div>
    </section>
  );
  return (
    <Fitted class={isAtRest ? "tv-action at-rest" : "tv-action"} largest={1.1}>
      {isAtRest && setting?.block === "text" && (
        <p class="tv-setting" dir="auto">
          {setting.text}
        </p>
      )}
      {!isBrief && now}
      {drawn.map(({ key, panel }) => (
        <article key={key} class="tv-hand" aria-label={panel.title}>
          {!(isBrief && showsFaces) && (panel.badges || panel.subtitle) && (
            <p class="badges">
              <Badges badges={panel.badges} /> {panel.subtitle}
            </p>
          )}
          <OpenBlocks panel={panel} />
        </article>
      ))}
      {roll && <Odds roll={roll} headed={Boolean(step)} />}
      <Told key="told" minor={Boolean(roll)} diceless={showsFaces} />
      {isBrief && now}
      {also.length > 0 && (
        <p class="tv-also" dir="auto">
          Also: {also.join(" · ")}
        </p>
      )}
    </Fitted>
  );
}
