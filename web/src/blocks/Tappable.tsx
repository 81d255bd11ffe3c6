import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useTable } from "../table/table";
import { ignoreSecondTap } from "../ui/doubleTap";
import { IconButton } from "../ui/Icon";
import { Marked } from "../ui/Terms";
import type { Mood, Tap } from "../wire/types";
import { tapKey, useShortcut } from "./inPlace";

interface Props {
  tap: Tap | undefined;
  class: string;
  mood?: Mood | undefined;
  /** Says that there is room to tap beside its label, so that the label can open its rule. */
  roomy?: boolean;
  children: ComponentChildren;
}

/** A button for a seat that has the tap's offer, and plain content for the others. */
export function Tappable({ tap, class: look, mood, roomy, children }: Props) {
  const shortcut = useShortcut(tap);
  if (!shortcut) {
    return (
      <span class={look} data-mood={mood}>
        {children}
      </span>
    );
  }
  return (
    <button
      type="button"
      class={`${look} tappable`}
      data-mood={mood}
      title={shortcut.label}
      data-tap={tapKey(tap)}
      aria-expanded={shortcut.isOpen}
      onClick={() => {
        ignoreSecondTap();
        shortcut.run();
      }}
    >
      <Marked as={roomy ? "nested" : "listed"}>{children}</Marked>
    </button>
  );
}

/** Minus and plus beside a number or some dice. */
export function Nudge({ block }: { block: { label: string; less?: Tap; more?: Tap } }) {
  const table = useTable();
  const latest = useRef(block);
  latest.current = block;
  const earlierTaps = useRef(Promise.resolve());
  /** A tap may name the number that it sets, so each waits until the last one's result is drawn. */
  function nudge(way: "less" | "more") {
    earlierTaps.current = earlierTaps.current.then(async () => {
      await table.shortcut(latest.current[way])?.run();
      await new Promise((drawn) => setTimeout(drawn));
    });
  }
  const less = table.shortcut(block.less);
  const more = table.shortcut(block.more);
  if (!less && !more) return null;
  const name = block.label || `(${(less ?? more)?.label})`;
  return (
    <span class="nudge" data-repeats>
      <IconButton
        icon="minus"
        label={`Lower ${name}`}
        disabled={!less}
        onClick={() => nudge("less")}
      />
      <IconButton
        icon="plus"
        label={`Raise ${name}`}
        disabled={!more}
        onClick={() => nudge("more")}
      />
    </span>
  );
}
