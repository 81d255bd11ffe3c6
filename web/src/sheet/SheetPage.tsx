import "./sheet.css";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Player } from "../blocks/PanelCard";
import { Tappable } from "../blocks/Tappable";
import { MenuAbout } from "../forms/OffersAbout";
import { PortraitButton } from "../pictures/PortraitButton";
import { route } from "../route";
import { isMine } from "../table/layout";
import { useTable } from "../table/table";
import { Badges, HiddenBadge } from "../ui/Badges";
import { Icon } from "../ui/Icon";
import { roomy } from "../ui/viewport";
import type { Sheet } from "../wire/types";
import { Editable } from "./Editable";
import { SheetEditor } from "./editor";
import { Groups } from "./Groups";

const LONG_NAME = 24;

function Heading({ sheet, editor, back }: { sheet: Sheet; editor: SheetEditor; back: string }) {
  const { about, title, badges, secret, rename } = sheet;
  const table = useTable();
  const emblem = table.offer("emblem", about);
  return (
    <Editable editor={editor} place="name">
      <header class="sheet-heading">
        <a class="icon-button" href={`#/${back}`} aria-label="Close the sheet">
          <Icon name="back" />
        </a>
        <PortraitButton who={about} name={title} />
        <div>
          <h2 dir="auto" data-long={title.length > LONG_NAME || undefined}>
            <Tappable tap={rename} class="sheet-name">
              {title}
            </Tappable>
          </h2>
          <p class="badges">
            <Player character={about} />
            {secret && <HiddenBadge />}
            <Badges badges={badges} />
            {emblem && emblem.group !== "override" && (
              <button type="button" class="link" onClick={() => table.open(emblem)}>
                Emblem
              </button>
            )}
          </p>
        </div>
        <MenuAbout about={about} title={title} />
      </header>
    </Editable>
  );
}

function nothingLeft({ groups }: Sheet) {
  const blocks = groups.flatMap((group) => group.blocks);
  const spends = blocks.some(({ block }) => block === "budget" || block === "slots");
  return spends ? "Nothing is left to spend." : "You can fill in more later.";
}

/** Stays in sight: a prompt that the sheet would hide, and what a new character has left to spend. */
function Foot({ sheet, editor, back }: { sheet: Sheet; editor: SheetEditor; back: string }) {
  const table = useTable();
  const prompt = roomy.value ? undefined : table.layout.value.steps.find(isMine);
  const finish = table.shortcut(sheet.finish);
  const { left = [] } = sheet;
  async function ready() {
    if ((await editor.save()) && (await finish?.run()) !== false) location.assign(`#/${back}`);
  }
  if (!prompt && !finish) return null;
  return (
    <footer class="sheet-foot" data-asked={Boolean(prompt) || undefined}>
      {prompt ? (
        <a class="button primary" href={`#/${back}`}>
          Your move: {prompt.title || "a choice"}
        </a>
      ) : (
        <>
          <p role="status">
            {left.length ? left.map((one) => <span key={one}>{one} </span>) : nothingLeft(sheet)}
          </p>
          <button type="button" class={left.length ? "button" : "button primary"} onClick={ready}>
            {finish?.label}
          </button>
        </>
      )}
    </footer>
  );
}

/** A character's sheet, in whichever view of the table is provided. `back` is where it closes to. */
export function SheetOf({ id, back }: { id: string; back: string }) {
  const table = useTable();
  const editor = useMemo(() => new SheetEditor(table), [table]);
  const [answered, setAnswered] = useState(false);
  const frame = useRef<HTMLElement>(null);
  const open = table.sheetSection.value?.sheet;
  const sheet = open?.about === id ? open : undefined;
  useEffect(() => {
    table.followSheet(id).then(() => setAnswered(true));
    const { greeting } = table.connection;
    // However the page is left, what was typed is saved. Another sheet may have opened by then.
    return async () => {
      await editor.save();
      if (table.connection.greeting === greeting) table.followSheet("");
    };
  }, [table]);
  useEffect(() => {
    frame.current?.closest(".board")?.scrollTo(0, 0);
    frame.current?.focus({ preventScroll: true });
    if (sheet) editor.resume();
  }, [Boolean(sheet)]);
  if (!sheet && !answered) return <p class="muted">Loading…</p>;
  if (!sheet) {
    return (
      <p class="card">
        There is no such character here now. <a href={`#/${back}`}>Go back</a>
      </p>
    );
  }
  return (
    <section ref={frame} class="sheet" aria-label={`Sheet of ${sheet.title}`} tabIndex={-1}>
      <Heading sheet={sheet} editor={editor} back={back} />
      <Groups groups={sheet.groups} editor={editor} />
      <Foot sheet={sheet} editor={editor} back={back} />
    </section>
  );
}

export function SheetPage() {
  const id = route.value.parts[3] ?? "";
  return <SheetOf key={id} id={id} back={`table/${useTable().id}`} />;
}
