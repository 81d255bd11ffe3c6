import { useComputed } from "@preact/signals";
import { type ComponentType, createContext, Fragment, type VNode } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { Handfuls } from "../dice/Handfuls";
import { Picture } from "../pictures/Picture";
import { Portrait } from "../pictures/Portrait";
import { addedToOutcome, isPrivate, quoteLeads, split } from "../table/story";
import { type Table, useTable } from "../table/table";
import { Icon } from "../ui/Icon";
import { listed } from "../ui/phrases";
import { Terms } from "../ui/Terms";
import type { Line } from "../wire/types";
import { Dividers } from "./Dividers";
import { FormattedQuote } from "./FormattedQuote";
import { Edit, Erase, Star } from "./LineTools";
import { briefTime, fullTime } from "./times";

/** Lines that are mostly a person's own words, or about the table and not the game. */
const TYPED_STYLES = ["note", "aside", "scene", "session"];

function Audience({ line }: { line: Line }) {
  const { info, place } = useTable();
  const others = info.value.seats.filter(
    ({ id, role, characters = [] }) =>
      id !== place.value?.seat &&
      [id, role === "player" ? "players" : role, ...characters].some((mark) =>
        line.audience.includes(mark),
      ),
  );
  const names = listed(["you", ...others.map(({ name }) => name)]);
  return (
    <span class="badge">
      <Icon name="lock" />
      Only {names}
    </span>
  );
}

/** What draws a line's mark of each name. Any other mark is drawn as a badge. */
export const MarkViews = createContext(new Map<string, ComponentType<{ line: Line }>>());

function Mark({ mark, line }: { mark: string; line: Line }) {
  const View = useContext(MarkViews).get(mark);
  return View ? <View line={line} /> : <span class="badge">{mark}</span>;
}

/** Says whether a line's dice start in view: those of the seat's own latest roll do. */
function showsDice({ story, place }: Table, line: Line) {
  const { seat } = place.value ?? {};
  const rolls = story.rolls.value;
  return line.id === rolls.findLast((roll) => roll.seat === seat)?.id;
}

/** A line's outcome, with its dice and arithmetic folded beneath. */
function Sentence({ line, struck, unfolded }: { line: Line; struck: boolean; unfolded?: boolean }) {
  const table = useTable();
  const [rolling] = useState(() => table.story.fresh.peek().some(({ id }) => id === line.id));
  const latest = useComputed(() => showsDice(table, line)).value;
  const { lead } = split(line);
  const { outcome, dice } = line;
  const [isOpen, setOpen] = useState(unfolded ?? latest);
  const folds = Boolean(outcome || dice?.length);
  // A tap on a folded line unfolds it, so its terms are marked only once it is open.
  const marked = !TYPED_STYLES.includes(line.style ?? "") && (isOpen || !folds);
  // An open line finishes its sentence in place, and does not say the first half again.
  const added = isOpen ? addedToOutcome(line) : "";
  const headline = added ? lead.slice(0, -added.length) : outcome || lead;
  const told = (
    <>
      {line.about && (
        <span class="line-portrait" aria-hidden="true">
          <Portrait who={line.about} name="" optional />
        </span>
      )}
      {struck && <span class="unseen">Undone: </span>}
      {marked ? <Terms text={headline} nested={folds} /> : headline}
      {added && <span class="added">{marked ? <Terms text={added} nested /> : added}</span>}
    </>
  );
  if (!folds) return <p class="lead">{told}</p>;
  return (
    <details
      class="working"
      open={unfolded ?? latest}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary class="lead" title="Dice and sums">
        {told}
        <Icon name="dice" />
      </summary>
      {dice && <Handfuls handfuls={dice} rolling={rolling} />}
      {outcome && !added && <p class="sums">{marked ? <Terms text={lead} /> : lead}</p>}
    </details>
  );
}

interface Options {
  erasable?: boolean;
  starrable?: boolean;
  /** Whether the dice start in view, whoever rolled them. By default a seat's own do. */
  unfolded?: boolean;
}

export function LineView({ line, erasable, starrable, unfolded }: Options & { line: Line }) {
  const { story } = useTable();
  const struck = useComputed(() => story.struck.value.has(line.id)).value;
  const { quote } = split(line);
  const { style, mood, strikes, marks = [] } = line;
  const words = line.markdown ? (
    <FormattedQuote line={line} />
  ) : (
    quote && <blockquote dir="auto">{quote}</blockquote>
  );
  const wordsFirst = quoteLeads(line);
  return (
    <li
      class="line"
      tabIndex={erasable || starrable ? -1 : undefined}
      // It is worked out only for a line that someone points at or touches.
      onPointerEnter={({ currentTarget }) => {
        currentTarget.title = fullTime(line);
        currentTarget.dataset.time = briefTime(line);
      }}
      data-style={style}
      data-mood={mood}
      data-struck={struck || undefined}
      data-private={isPrivate(line) || undefined}
    >
      {wordsFirst && words}
      <Sentence line={line} struck={struck} unfolded={unfolded} />
      {!wordsFirst && words}
      {line.picture && !struck && <Picture id={line.picture} alt={line.alt} />}
      <p class="badges">
        {isPrivate(line) && <Audience line={line} />}
        {line.edited && <span class="badge">edited</span>}
        {marks.map((mark) => (
          <Mark key={mark} mark={mark} line={line} />
        ))}
      </p>
      {!struck && !strikes && style !== "session" && (
        <Star line={line} pressable={Boolean(starrable)} />
      )}
      {erasable && <Erase line={line} />}
      {erasable && <Edit line={line} />}
    </li>
  );
}

interface LinesProps extends Options {
  lines: Line[];
  /** Whether days and times are shown between the lines. */
  timed?: boolean;
  /** The id of the first line that is new since the reader's last visit. */
  firstNew?: string | undefined;
}

export function Lines({ lines, timed, firstNew, ...options }: LinesProps) {
  // A line that has not changed keeps its nodes, which Preact then skips.
  const drawn = useMemo(
    () => new WeakMap<Line, VNode>(),
    [lines[0], new Date().getDate(), timed, firstNew, JSON.stringify(options)],
  );
  function draw(line: Line, at: number) {
    const node = drawn.get(line) ?? (
      <Fragment key={line.id}>
        {timed && <Dividers line={line} before={lines[at - 1]} isFirstNew={line.id === firstNew} />}
        <LineView line={line} {...options} />
      </Fragment>
    );
    drawn.set(line, node);
    return node;
  }
  return <ol class="lines">{lines.map(draw)}</ol>;
}
