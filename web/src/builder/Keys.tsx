/** Edits one item of a definition: each of its keys, with the lists of items that it holds. */

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Switch } from "../ui/Switch";
import type { EditorControl, Mistake } from "../wire/types";
import { Input } from "./Inputs";
import { AddButtons, ItemTitle, ItemTools } from "./Items";
import { applies, type Item, isSet, isWithin, keyOf, listIn, type Path, withKey } from "./tree";
import { useWorkbench } from "./workbench";

export function Mistakes({ mistakes }: { mistakes: Mistake[] }) {
  return mistakes.map(({ sentence }) => (
    <p key={sentence} class="lack">
      {sentence}
    </p>
  ));
}

/** The mistakes of a place itself, and not of anything within it. */
function OwnMistakes({ path }: { path: Path }) {
  const within = useWorkbench().mistakesWithin(path);
  return <Mistakes mistakes={within.filter((one) => one.path.length === path.length)} />;
}

/** Scrolls to an element and gives its first control the focus, when its place is wanted. */
function useWanted<Box extends HTMLElement>(path: Path) {
  const bench = useWorkbench();
  const box = useRef<Box>(null);
  const wanted = bench.wanted.value;
  useLayoutEffect(() => {
    if (!wanted || keyOf(wanted) !== keyOf(path)) return;
    // Whatever holds it unfolds in this same turn.
    queueMicrotask(() => {
      const first = box.current?.querySelector<HTMLElement>("input, select, textarea, button");
      first?.focus({ preventScroll: true });
      if (first instanceof HTMLInputElement && typeof path.at(-1) === "number") first.select();
      box.current?.scrollIntoView({ block: "nearest" });
      bench.wanted.value = undefined;
    });
  }, [wanted]);
  return box;
}

interface KeyProps {
  control: EditorControl;
  /** The control that holds the item. The definition itself has none. */
  holder: EditorControl | undefined;
  /** That of the item. */
  path: Path;
}

function PlainKey({ control, holder, path }: KeyProps) {
  const bench = useWorkbench();
  const id = useId();
  const here = [...path, control.key];
  const box = useWanted<HTMLDivElement>(here);
  const mistakes = bench.mistakesWithin(here);
  const value = bench.at(here);
  const isTyped = !["switch", "option", "name"].includes(control.kind);
  function set(next: unknown) {
    const controls = bench.shapes[holder?.shape ?? ""] ?? [];
    const item = withKey(bench.at(path) as Item, control.key, next, controls);
    bench.set(path, item, isTyped ? here : []);
  }
  const naming = control.key === "name" && holder?.named;
  const renaming = naming && {
    onFocusIn: () => bench.startRename(path, naming),
    onFocusOut: () => bench.finishRename(),
  };
  const isInvalid = mistakes.length > 0 || undefined;
  return (
    <div ref={box} class="field" data-kind={control.many ? "many" : control.kind} {...renaming}>
      {control.kind === "switch" ? (
        <Switch on={Boolean(value ?? control.default)} onChange={set}>
          {control.label}
        </Switch>
      ) : (
        <>
          <label for={id}>{control.label}</label>
          <Input
            control={control}
            value={value}
            names={bench.review.value?.names[keyOf(here)] ?? []}
            ties={{ id, "aria-describedby": `${id}-notes`, "aria-invalid": isInvalid }}
            set={set}
          />
        </>
      )}
      <div id={`${id}-notes`} class="field-notes">
        <Mistakes mistakes={mistakes} />
        {control.help && <p class="hint">{control.help}</p>}
      </div>
    </div>
  );
}

function ListKey({ control, path }: KeyProps) {
  const bench = useWorkbench();
  const here = [...path, control.key];
  const box = useWanted<HTMLElement>(here);
  const [open, setOpen] = useState(-1);
  const wanted = bench.wanted.value;
  const wantedAt = wanted && isWithin(wanted, here) ? wanted[here.length] : undefined;
  if (typeof wantedAt === "number" && wantedAt !== open) setOpen(wantedAt);
  const shown = wantedAt ?? open;
  return (
    <section ref={box} class="build-list" aria-label={control.label}>
      <h4>{control.label}</h4>
      {control.help && <p class="hint">{control.help}</p>}
      <OwnMistakes path={here} />
      <ol>
        {listIn(bench.at(here)).map((_, at) => (
          <li key={at} data-open={at === shown || undefined}>
            <div class="build-item">
              <button
                type="button"
                class="build-title"
                aria-expanded={at === shown}
                onClick={() => setOpen(at === shown ? -1 : at)}
              >
                <ItemTitle path={[...here, at]} />
              </button>
              {at === shown && <ItemTools list={control} path={here} at={at} onMove={setOpen} />}
            </div>
            {at === shown ? (
              <Keys holder={control} path={[...here, at]} />
            ) : (
              <Mistakes mistakes={bench.mistakesWithin([...here, at]).slice(0, 1)} />
            )}
          </li>
        ))}
      </ol>
      <AddButtons list={control} path={here} />
    </section>
  );
}

/** An item that is either there or not. */
function PartKey({ control, path }: KeyProps) {
  const bench = useWorkbench();
  const here = [...path, control.key];
  const isThere = Boolean(bench.at(here));
  const first = bench.review.value?.templates[keyOf(here)]?.[0]?.value ?? {};
  return (
    <section class="build-part" aria-label={control.label}>
      <Switch on={isThere} onChange={(on) => bench.set(here, on ? first : undefined)}>
        <b>{control.label}</b>
      </Switch>
      {control.help && <p class="hint">{control.help}</p>}
      {isThere && <Keys holder={control} path={here} />}
    </section>
  );
}

function Key(props: KeyProps) {
  const { shape, many } = props.control;
  if (!shape) return <PlainKey {...props} />;
  return many ? <ListKey {...props} /> : <PartKey {...props} />;
}

export function Keys({ holder, path }: Omit<KeyProps, "control">) {
  const bench = useWorkbench();
  const box = useWanted<HTMLDivElement>(path);
  const item = bench.at(path) as Item;
  const all = bench.shapes[holder?.shape ?? ""] ?? [];
  const hasMistake = ({ key }: EditorControl) => bench.mistakesWithin([...path, key]).length > 0;
  const hasNothingToPick = ({ kind, tucked, key, options }: EditorControl) =>
    kind === "name" &&
    (tucked || options?.some(([value]) => !value)) &&
    !isSet(item[key]) &&
    !bench.review.value?.names[keyOf([...path, key])]?.length;
  // The definition's own lists are in the page's contents.
  const controls = all
    .filter((one) => holder || !(one.shape && one.many))
    .filter((one) => hasMistake(one) || (one.kind !== "hidden" && applies(one, item, all)))
    .filter((one) => !hasNothingToPick(one));
  const tucked = controls.filter((one) => one.tucked);
  const inUse = tucked.filter(({ key }) => isSet(item[key]));
  const [isUnfolded, setUnfolded] = useState(false);
  if (!isUnfolded && tucked.some(hasMistake)) setUnfolded(true);
  const draw = (control: EditorControl) => (
    <Key key={control.key} control={control} holder={holder} path={path} />
  );
  return (
    <div ref={box} class="build-keys">
      <OwnMistakes path={path} />
      {controls.filter((one) => !one.tucked).map(draw)}
      {tucked.length > 0 && (
        <details
          class="fold"
          open={isUnfolded}
          onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}
        >
          <summary>
            More
            {inUse.length > 0 && <span class="count">{inUse.map((c) => c.label).join(" · ")}</span>}
          </summary>
          {isUnfolded && <div class="build-keys">{tucked.map(draw)}</div>}
        </details>
      )}
    </div>
  );
}
