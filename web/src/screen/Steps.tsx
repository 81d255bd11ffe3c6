import { OfferButton } from "../forms/OfferButton";
import { grouped, inPlaceOf } from "../table/cardMenu";
import { isMine, type Step } from "../table/layout";
import { useTable } from "../table/table";
import { waitingWords } from "../table/waiting";
import { Terms } from "../ui/Terms";
import { roomy } from "../ui/viewport";
import { LeadIn } from "./Latest";
import { Prompts } from "./Prompts";

function Overrides({ step }: { step: Step }) {
  const groups = grouped(step.overrides, inPlaceOf);
  if (!groups.length) return null;
  return (
    <div class="overrides">
      {groups.map(([heading, offers]) => (
        <details key={heading} class="fold override">
          <summary>{heading || offers.map(({ label }) => label).join(" · ")}</summary>
          {grouped(offers, ({ character = "" }) => character).map(([character, theirs], _, all) => (
            <div key={character} class="buttons">
              {all.length > 1 && <span class="caption">{theirs[0]?.actor}</span>}
              {theirs.map((offer) => (
                <OfferButton key={offer.key} offer={offer} class="small" />
              ))}
            </div>
          ))}
        </details>
      ))}
    </div>
  );
}

function StepCard({ step }: { step: Step }) {
  const table = useTable();
  const mine = isMine(step);
  const title = step.title || "Your choice";
  return (
    <section
      class={mine ? "card step mine" : "card step"}
      aria-label={title}
      data-step={step.key}
      tabIndex={-1}
    >
      {mine && !roomy.value && <LeadIn key={step.title} />}
      <header>
        {mine && <p class="kicker">Your move</p>}
        <h2 dir="auto">
          <Terms text={title} />
        </h2>
        {step.situation && (
          <p class="hint">
            <Terms text={step.situation} />
          </p>
        )}
        {step.waiting.length > (mine ? 1 : 0) && (
          <p class="waiting">{waitingWords(table, step.waiting)}</p>
        )}
      </header>
      <Prompts offers={step.offers} />
      <Overrides step={step} />
    </section>
  );
}

/** Every open step, this seat's own first. */
export function Steps() {
  const { steps } = useTable().layout.value;
  return (
    <>
      {[...steps.filter(isMine), ...steps.filter((step) => !isMine(step))].map((step) => (
        <StepCard key={step.key} step={step} />
      ))}
    </>
  );
}
