import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { Die } from "../dice/Die";
import { dieName } from "../dice/words";
import { gonePicks, span, unfolded } from "../table/answers";
import { useOddsOn } from "../table/table";
import { Listed, Terms } from "../ui/Terms";
import type { OneOf, Option, SomeOf, YesNo } from "../wire/types";
import { described, type FieldProps, Notes } from "./field";
import { Chance } from "./Odds";

const SHORT_LABEL = 18;
const ONE_WORD = 10;

/** Odds may say more after a comma, as in "to finish, about 3 rolls". That part is an option's own. */
const wordsOf = ({ odds }: Option) => odds?.label.split(/, (.*)/) ?? [];

function layout(options: Option[], odds: boolean) {
  const longest = Math.max(...options.map(({ label }) => label.length));
  const hint = Math.max(...options.map(({ hint = "" }) => hint.length));
  const dice = options.filter(({ die }) => die !== undefined);
  const areDice = dice.length > 3 || dice.length === options.length;
  if (!hint && areDice && odds && options.some((option) => option.odds)) return "dice";
  if (!hint && !(odds && options.some((option) => option.odds)))
    return longest > 32 ? "rows" : "chips";
  if (options.length === 3 && longest <= ONE_WORD && hint <= 40) return "tiles";
  return options.length > 3 && longest <= SHORT_LABEL && hint <= 28 ? "tiles" : "rows";
}

/** One-of and some-of: radio buttons or check boxes, drawn as things to tap. */
export function Choices(props: FieldProps<OneOf | SomeOf>) {
  const { field, id, value, headline, labelOf, set } = props;
  const several = field.kind === "some-of";
  const picked = [value ?? []].flat() as string[];
  const full = several && field.max > 1 && picked.length >= field.max;
  const oddsOn = useOddsOn();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? field.options : unfolded(field, picked);
  function showAll({ currentTarget }: MouseEvent) {
    // The button goes, so the keyboard's place moves to the options.
    const choices = (currentTarget as Element).closest(".choices");
    choices?.querySelector<HTMLElement>(":checked, input")?.focus({ preventScroll: true });
    setShowsAll(true);
    props.unfold?.();
  }
  const meanings = new Set(field.options.flatMap((option) => wordsOf(option)[0] ?? []));
  const [meaning] = meanings.size === 1 ? meanings : [];
  function toggle(value: string) {
    if (!several) set(value);
    else if (picked.includes(value)) set(picked.filter((other) => other !== value));
    else set(field.max === 1 ? [value] : [...picked, value]);
  }
  return (
    <fieldset
      class="field"
      data-decisive={!several && field.decisive ? field.name : undefined}
      {...described(props)}
    >
      <legend>
        <Terms text={field.label} nested />
        {several && field.options.length > 1 && (
          <span class="hint"> Pick {span(field.min, field.max, field.options.length)}</span>
        )}
        {oddsOn && meaning && (
          <span class="hint meaning" aria-hidden="true">
            {" "}
            % {meaning}
          </span>
        )}
      </legend>
      <Notes {...props} />
      <div class="choices" data-layout={layout(shown, oddsOn)} data-count={shown.length}>
        {gonePicks(field, value).map((pick) => (
          <label key={pick} class="choice gone">
            <input
              type={several ? "checkbox" : "radio"}
              name={id}
              checked
              onChange={() => toggle(pick)}
            />
            <span class="choice-label">{labelOf(pick) ?? "Your pick"} (gone)</span>
          </label>
        ))}
        {shown.map((option, at) => {
          const on = picked.includes(option.value);
          const { section, die, odds } = option;
          const [, aside] = wordsOf(option);
          const [without, withIt] = on ? [odds, headline] : [headline, odds];
          return (
            <Fragment key={option.value}>
              {section && section !== shown[at - 1]?.section && <p class="caption">{section}</p>}
              <label
                class="choice"
                data-chosen={
                  on && field.options.length > 1 ? `${field.label}: ${option.label}` : undefined
                }
              >
                <input
                  type={several ? "checkbox" : "radio"}
                  name={id}
                  checked={on}
                  disabled={full && !on}
                  onChange={() => toggle(option.value)}
                />
                {die !== undefined && <Die size={die} />}
                <span class="choice-words">
                  <span class="choice-label">
                    <Listed text={option.label} />
                  </span>
                  {die !== undefined && <span class="unseen"> {dieName(die)}</span>}
                  {option.hint && <span class="hint"> {option.hint}</span>}
                  {oddsOn && aside && (
                    <span class="hint" aria-hidden="true">
                      {" "}
                      {aside}
                    </span>
                  )}
                </span>
                {several && odds && headline ? (
                  <Chance figure={withIt} from={without} />
                ) : (
                  <Chance figure={odds} />
                )}
              </label>
            </Fragment>
          );
        })}
        {shown.length < field.options.length && (
          <button type="button" class="button more-choices" onClick={showAll}>
            {field.options.length - shown.length} more…
          </button>
        )}
      </div>
    </fieldset>
  );
}

export function YesNoField({ field, value, set }: FieldProps<YesNo>) {
  return (
    <label class="choice yes-no" data-chosen={value === true ? field.label : undefined}>
      <input type="checkbox" checked={value === true} onChange={() => set(!value)} />
      <span class="choice-words">
        <span class="choice-label">
          <Listed text={field.label} />
        </span>
        {field.help && <span class="hint"> {field.help}</span>}
      </span>
      <Chance figure={field.odds?.[1]} from={field.odds?.[0]} />
    </label>
  );
}
