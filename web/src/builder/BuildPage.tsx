import "./builder.css";
import "./preview.css";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { go, route } from "../route";
import { useTable } from "../table/table";
import { Icon, IconButton } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import { useAnswer } from "../ui/useAnswer";
import type { OpenedBuilder } from "../wire/types";
import { Applying } from "./Applying";
import { ABOUT, Contents } from "./Contents";
import { Files } from "./Files";
import { ItemTools } from "./Items";
import { Keys } from "./Keys";
import { Preview } from "./Preview";
import { keyOf, listIn, nameOf, type Path } from "./tree";
import { useWorkbench, Workbench, WorkbenchContext } from "./workbench";

/** Says how the draft stands, and leads on: to its first mistake, or to using it. */
function Standing() {
  const bench = useWorkbench();
  const [applying, setApplying] = useState(false);
  const mistakes = bench.mistakesWithin([]);
  const headline = bench.review.value?.trial?.odds.headline;
  function showMistake() {
    bench.wanted.value = mistakes[0]?.path;
  }
  return (
    <footer class="build-standing">
      {headline && !bench.review.value?.no_preview && (
        <button
          type="button"
          class="link build-glance"
          onClick={() => document.querySelector(".build-preview")?.scrollIntoView()}
        >
          {headline.percent} {headline.label}
        </button>
      )}
      <p class="hint" role="status">
        {bench.isChanged ? "A draft, kept on this device" : "As the table plays it"}
      </p>
      {mistakes.length > 0 ? (
        <button type="button" class="button small build-mend" onClick={showMistake}>
          {mistakes.length} to mend
        </button>
      ) : (
        <button
          type="button"
          class="button small primary"
          aria-disabled={!bench.isChanged}
          onClick={() => bench.isChanged && setApplying(true)}
        >
          Use at the table
        </button>
      )}
      {applying && <Applying onClose={() => setApplying(false)} />}
    </footer>
  );
}

function Arrivals() {
  const bench = useWorkbench();
  const draft = bench.draft.value;
  return draft.arrivals.map((one, at) => (
    <p key={at} class="remark build-arrival">
      {one.name} joins the table when you use this draft.
      <IconButton
        icon="close"
        label={`Leave out ${one.name}`}
        onClick={() =>
          bench.replace({ ...draft, arrivals: draft.arrivals.filter((o) => o !== one) })
        }
      />
    </p>
  ));
}

function Page({ base }: { base: string }) {
  const bench = useWorkbench();
  const frame = useRef<HTMLDivElement>(null);
  const [filing, setFiling] = useState(false);
  const [, , , key, place] = route.value.parts;
  const listAt = (path: Path) => {
    const list = bench.shapes[""]?.find((one) => one.key === path[0] && one.shape && one.many);
    return list && listIn(bench.at([list.key]))[Number(path[1])] ? list : undefined;
  };
  const at = Number(place);
  const list = listAt([key ?? "", at]);
  const path = list ? [list.key, at] : [];
  useLayoutEffect(() => {
    bench.open(path);
    frame.current?.closest(".board")?.scrollTo(0, 0);
  }, [keyOf(path)]);
  const wanted = bench.wanted.value;
  useEffect(() => {
    if (wanted) go(`${base}/${listAt(wanted) ? wanted.slice(0, 2).join("/") : ABOUT}`);
  }, [wanted]);
  return (
    <div ref={frame} class="build" data-opened={Boolean(list || key === ABOUT) || undefined}>
      <header>
        <a class="button small build-back" href={`#/${base}`}>
          <Icon name="back" />
          All parts
        </a>
        <h2>Build</h2>
        <button
          type="button"
          class="button small"
          aria-label="Undo the last edit"
          aria-disabled={!bench.earlier.value.length}
          onClick={() => bench.undo()}
        >
          <Icon name="undo" />
          Undo
        </button>
        <button type="button" class="button small" onClick={() => setFiling(true)}>
          <Icon name="download" />
          Files
        </button>
      </header>
      <div class="build-notices">
        <Problem>{bench.trouble.value}</Problem>
        <Arrivals />
      </div>
      <Contents base={base} />
      <section class="card build-editor" aria-label="Editor">
        <header>
          <h3 dir="auto">
            {list && <span class="kicker">{list.label} </span>}
            {list ? nameOf(bench.at(path)) || "Unnamed" : "About the game"}
          </h3>
          {list && (
            <ItemTools
              list={list}
              path={[list.key]}
              at={at}
              onMove={(to) => go(to < 0 ? base : `${base}/${list.key}/${to}`, { replace: true })}
            />
          )}
        </header>
        <Keys key={keyOf(path)} holder={list} path={path} />
      </section>
      <Preview />
      <Standing />
      {filing && <Files onClose={() => setFiling(false)} />}
    </div>
  );
}

/** Edits the definition of a game that has one. The server describes all that it draws. */
export function BuildPage() {
  const table = useTable();
  const { answer, refusal } = useAnswer(() => table.api<OpenedBuilder>("definition"), [table]);
  const bench = useMemo(
    () => answer && new Workbench(table.id, table.api.bind(table), answer),
    [answer],
  );
  useEffect(() => {
    const follow = ({ key }: StorageEvent) => bench?.followStorage(key);
    // With no connection the page stays as it is, and using a draft checks its version anyway.
    const catchUp = () => bench?.followTable().catch(() => {});
    addEventListener("storage", follow);
    addEventListener("focus", catchUp);
    return () => {
      removeEventListener("storage", follow);
      removeEventListener("focus", catchUp);
      bench?.close();
    };
  }, [bench]);
  if (!bench) return refusal ? <Problem>{refusal.message}</Problem> : <p class="muted">Loading…</p>;
  return (
    <WorkbenchContext value={bench}>
      <Page base={`table/${table.id}/build`} />
    </WorkbenchContext>
  );
}
