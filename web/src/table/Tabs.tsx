import { useComputed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { isMine } from "./layout";
import { useTable } from "./table";

const TABS = [
  ["Play", "play"],
  ["Table", "people"],
  ["Story", "story"],
] as const;

export type Tab = (typeof TABS)[number][0];

/** A phone's three views, each flagged while something in it wants attention. */
export function Tabs({ tab, onPick }: { tab: Tab | undefined; onPick(tab: Tab): void }) {
  const table = useTable();
  const asked = useComputed(() => table.layout.value.steps.some(isMine)).value;
  const lastNote = table.story.lines.value.findLast(({ style }) => style === "note")?.id;
  const read = useRef(lastNote);
  if (tab === "Story") read.current = lastNote;
  const flags = {
    Play: asked && "your move",
    Table: false,
    Story: read.current !== lastNote && "new note",
  };
  return (
    <nav class="tabs" aria-label="Views">
      {TABS.map(([name, icon]) => (
        <button key={name} type="button" aria-current={name === tab} onClick={() => onPick(name)}>
          <Icon name={icon} />
          {name}
          {flags[name] && name !== tab && <span class="flag"> {flags[name]}</span>}
        </button>
      ))}
    </nav>
  );
}
