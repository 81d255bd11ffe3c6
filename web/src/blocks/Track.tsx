import { Die } from "../dice/Die";
import { dieName } from "../dice/words";
import { abreast } from "../ui/abreast";
import type { Mood, Tap } from "../wire/shapes";
import { Tappable } from "./Tappable";

const MOST_ABREAST = 7;

interface Box {
  label: string;
  marked?: boolean;
  die?: number;
  mood?: Mood;
  tap?: Tap;
}

interface Shape {
  label: string;
  boxes: Box[];
  hint?: string;
  tap?: Tap;
}

function BoxView({ box, track }: { box: Box; track: string }) {
  const { label, marked, die, mood, tap } = box;
  const caption = die !== undefined && label === dieName(die) ? "" : label;
  return (
    <Tappable
      tap={tap}
      mood={mood}
      class={`${die === undefined ? "box" : "rung"}${marked ? " marked" : ""}`}
    >
      {tap && <span class="unseen">{track} </span>}
      {die !== undefined && <Die size={die} hollow={!marked} />}
      {caption && <span>{caption}</span>}
      <span class="unseen">
        {die !== undefined && ` ${dieName(die)}`} {marked ? "marked" : "clear"}.
      </span>
    </Tappable>
  );
}

export function Track({ block }: { block: Shape }) {
  const { label, boxes, hint, tap } = block;
  const worded = boxes.some((box) => box.die === undefined && /\p{L}/u.test(box.label));
  const plain = !worded && boxes.every(({ die }) => die === undefined);
  return (
    <div class={worded ? "block track worded" : "block track"}>
      <Tappable tap={tap} class="block-label">
        {label} {hint && <span class="hint">{hint}</span>}
      </Tappable>
      <span
        class={plain ? "boxes even" : "boxes"}
        style={{ "--abreast": `${abreast(boxes.length, MOST_ABREAST)}` }}
      >
        {boxes.map((box, at) => (
          <BoxView key={at} box={box} track={label} />
        ))}
      </span>
    </div>
  );
}
