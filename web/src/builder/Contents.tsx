/** The definition's own lists, from which one item at a time is opened. */

import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { Row } from "../ui/Row";
import type { EditorControl } from "../wire/types";
import { addItem, ItemTitle } from "./Items";
import { Mistakes } from "./Keys";
import { keyOf, listIn, nameOf } from "./tree";
import { useWorkbench } from "./workbench";

export const ABOUT = "about";

interface Props {
  /** The page's own address, to which a place is added. */
  base: string;
}

function List({ list, base }: Props & { list: EditorControl }) {
  const bench = useWorkbench();
  const [picking, setPicking] = useState(false);
  const path = [list.key];
  const templates = bench.review.value?.templates[list.key] ?? [];
  const items = listIn(bench.at(path));
  function add(template: unknown) {
    setPicking(false);
    addItem(bench, { list, path }, template);
  }
  const start = () => (templates.length === 1 ? add(templates[0]?.value) : setPicking(true));
  return (
    <section aria-label={list.label}>
      <header>
        <h3 class="caption">{list.label}</h3>
        <IconButton icon="plus" label={`Add to ${list.label}`} onClick={start} />
      </header>
      <Mistakes mistakes={bench.mistakesWithin(path).filter((one) => one.path.length === 1)} />
      <ol>
        {items.map((_, at) => (
          <li key={at}>
            <a
              class="build-title"
              href={`#/${base}/${list.key}/${at}`}
              aria-current={keyOf(bench.place.value) === keyOf([list.key, at]) || undefined}
            >
              <ItemTitle path={[list.key, at]} />
            </a>
          </li>
        ))}
      </ol>
      {!items.length && (
        <button type="button" class="build-empty hint" onClick={start}>
          {list.help}
        </button>
      )}
      {picking && (
        <Dialog title="Start from" kicker={list.label} onClose={() => setPicking(false)}>
          <div class="rows">
            {templates.map(({ label, hint, value }) => (
              <Row key={label} hint={hint} onClick={() => add(value)}>
                {label}
              </Row>
            ))}
          </div>
        </Dialog>
      )}
    </section>
  );
}

export function Contents({ base }: Props) {
  const bench = useWorkbench();
  const lists = bench.shapes[""]?.filter(({ shape, many }) => shape && many) ?? [];
  const own = bench.mistakesWithin([]).filter(({ path }) => !lists.some((l) => l.key === path[0]));
  return (
    <nav class="build-contents" aria-label="Parts of the game">
      <ol>
        <li>
          <a
            class="build-title"
            href={`#/${base}/${ABOUT}`}
            aria-current={!bench.place.value.length || undefined}
          >
            <Icon name="book" />
            <b dir="auto">{nameOf(bench.definition) || "Name your game"}</b>
            {own.length > 0 && <span class="build-count">{own.length}</span>}
          </a>
        </li>
      </ol>
      {lists.map((list) => (
        <List key={list.key} list={list} base={base} />
      ))}
    </nav>
  );
}
