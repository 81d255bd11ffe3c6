import { useState } from "preact/hooks";
import { Tumbling } from "../dice/Tumbling";
import { Picture } from "../pictures/Picture";
import { FormattedQuote } from "../story/FormattedQuote";
import { quoteLeads, split } from "../table/story";
import { useTable } from "../table/table";
import type { Line } from "../wire/types";
import { linesOf, verdictOf } from "./parts";

const LONGEST_QUOTE = 400;
/** Of several sentences, a longer one is drawn small, so that the verdict stands out. */
const LONGEST_HEADLINE = 48;

/** Shortens a long speech, which would shrink all else past reading. Phones have the whole of it. */
function excerpt(words: string) {
  const letters = [...words];
  return letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE).join("")}…` : words;
}

/** As `excerpt`, for a speech that has been drawn from Markdown. */
function cutShort(speech: HTMLElement) {
  const texts = document.createTreeWalker(speech, NodeFilter.SHOW_TEXT);
  let room = LONGEST_QUOTE;
  while (texts.nextNode()) {
    const text = texts.currentNode as Text;
    const letters = [...text.data];
    if (letters.length > room && text.data.trim()) {
      text.data = `${letters.slice(0, Math.max(room, 0)).join("")}…`;
      const rest = new Range();
      rest.selectNodeContents(speech);
      rest.setStartAfter(text);
      return rest.deleteContents();
    }
    room -= letters.length;
  }
}

function ToldLine({ line, main, diceless }: { line: Line; main: boolean; diceless: boolean }) {
  const { story } = useTable();
  const [news] = useState(() => story.live.peek());
  const isNew = news.includes(line);
  const { lead, quote } = split(line);
  const { sentences, sums } = verdictOf(lead, line.outcome ?? "");
  const words = line.markdown ? (
    <FormattedQuote line={line} meanwhile={excerpt(quote)} onDrawn={cutShort} />
  ) : (
    quote && <blockquote dir="auto">{excerpt(quote)}</blockquote>
  );
  return (
    <li
      data-mood={line.mood}
      data-main={main || undefined}
      data-after-dice={(isNew && news.some(({ dice }) => dice)) || undefined}
    >
      {quoteLeads(line) && words}
      {line.dice && !diceless && <Tumbling handfuls={line.dice} thrown={isNew} />}
      <p class="tv-sentence" dir="auto">
        {main
          ? sentences.map((sentence) => (
              <>
                <span
                  data-aside={
                    (sentences.length > 1 && sentence.length > LONGEST_HEADLINE) || undefined
                  }
                >
                  {sentence}
                </span>{" "}
              </>
            ))
          : sentences.join(" ")}
      </p>
      {main && sums && <p class="tv-sums">{sums}</p>}
      {!quoteLeads(line) && words}
      {line.edited && <p class="tv-sums">edited</p>}
      {line.picture && line.style !== "aside" && <Picture id={line.picture} alt={line.alt} />}
      {line.dice && line.marks && <p class="tv-sums">{line.marks.join(" · ")}</p>}
    </li>
  );
}

interface Props {
  /** Whether something else has the eye, so that only new dice and the last line are drawn. */
  minor: boolean;
  /** Whether the same dice are already on the stage. */
  diceless: boolean;
}

/** What has just happened: the dice, the result in the game's words, and what followed. */
export function Told({ minor, diceless }: Props) {
  const { latest, live } = useTable().story;
  const { lines: all, main } = linesOf(latest.value, live.value);
  const lines = all.filter(
    (line) =>
      !minor || line === all.at(-1) || (line.dice && !diceless && live.value.includes(line)),
  );
  if (!lines.length) return null;
  return (
    <ol class="tv-told" aria-label="Latest" data-minor={minor || undefined}>
      {lines.map((line) => (
        <ToldLine key={line.id} line={line} main={line === main && !minor} diceless={diceless} />
      ))}
    </ol>
  );
}
