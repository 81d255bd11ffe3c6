/** The lists from which an entry is picked. */

import { useState } from "preact/hooks";
import { Problem } from "../ui/Notices";
import { useAnswer } from "../ui/useAnswer";
import type { RulePage } from "../wire/types";
import { read, type Source } from "./source";

const FIRST = ["how-to-play", "summary"];
const NOTHING =
  "Nothing in the rules fits that. Try another word, or clear the search to see every entry.";

interface Props {
  pages: RulePage[];
  open(anchor: string): void;
}

function Chapter({ title, pages, open }: Props & { title: string }) {
  if (!pages.length) return null;
  return (
    <section aria-label={title}>
      <h3 class="caption">{title}</h3>
      <div class="rules-terms">
        {pages.map(({ anchor, term }) => (
          <button key={anchor} type="button" class="chip" onClick={() => open(anchor)}>
            {term}
          </button>
        ))}
      </div>
    </section>
  );
}

/** The entries whose terms are on the screen behind the reference, with those of an open form first. */
function onScreen(pages: RulePage[]) {
  const marks = ["dialog", ".step", "body"].flatMap((within) => [
    ...document.querySelectorAll<HTMLElement>(`${within} [data-entry]`),
  ]);
  const seen = marks.filter((mark) => {
    const { height, top, bottom } = mark.getBoundingClientRect();
    return height > 0 && bottom > 0 && top < innerHeight;
  });
  const anchors = [...new Set(seen.map(({ dataset }) => dataset.entry))];
  return anchors.flatMap((anchor) => pages.filter((page) => page.anchor === anchor));
}

export function Contents({ pages, open }: Props) {
  const [marked] = useState(() => onScreen(pages));
  const rest = pages.filter(({ anchor }) => !FIRST.includes(anchor));
  return (
    <>
      <div class="buttons">
        {pages
          .filter((page) => !rest.includes(page))
          .map(({ anchor, term }) => (
            <button key={anchor} type="button" class="button" onClick={() => open(anchor)}>
              {term}
            </button>
          ))}
      </div>
      <Chapter title="On your screen" pages={marked} open={open} />
      {[...new Set(rest.map(({ chapter }) => chapter))].map((title) => (
        <Chapter
          key={title}
          title={title || "More"}
          pages={rest.filter(({ chapter }) => chapter === title)}
          open={open}
        />
      ))}
    </>
  );
}

export function Results({ source, query, pages, open }: Props & { source: Source; query: string }) {
  const { answer, refusal } = useAnswer(
    () => read<{ entries: { term: string; text: string }[] }>(source, "", query),
    [query],
  );
  const entries = answer?.entries ?? [];
  return (
    <div class="rows rules-found">
      <Problem>{refusal?.message}</Problem>
      <p role="status" class={entries.length ? "unseen" : "muted"}>
        {answer && (entries.length ? `${entries.length} found.` : NOTHING)}
      </p>
      {entries.map(({ term, text }) => (
        <button
          key={term}
          type="button"
          class="row"
          onClick={() => open(pages.find((page) => page.term === term)?.anchor ?? term)}
        >
          <span>
            <b>{term}</b> <span class="hint">{text.split("\n")[0]}</span>
          </span>
        </button>
      ))}
    </div>
  );
}
