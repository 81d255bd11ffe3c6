/** Gives everything within it a game's reference. Its code and text are fetched when wanted. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { useTable } from "../table/table";
import { Dialog } from "../ui/Dialog";
import { lazy } from "../ui/lazy";
import { type Marker, ReferenceContext } from "../ui/Terms";
import type { GameInfo } from "../wire/types";
import type { Source } from "./source";
import { fetchMarker } from "./tableMarker";

const Reader = lazy(async () => (await import("./Reader")).Reader);

interface Props {
  game: GameInfo;
  source: Source;
  /** The anchor of an entry that is open from the start, or blank for the search. */
  opened?: string | undefined;
  children: ComponentChildren;
}

function useReference({ game, source, opened: first }: Omit<Props, "children">) {
  const opened = useSignal(first);
  const marker = useSignal<Marker | undefined>(undefined);
  const reference = useMemo(() => {
    function open(anchor = "") {
      opened.value = anchor;
    }
    return game.has_reference ? { game: game.name, marker, open } : undefined;
  }, [game.name]);
  function close() {
    opened.value = undefined;
  }
  const dialog = opened.value !== undefined && (
    <div class="rules">
      <Dialog title={game.title} kicker="Rules" onClose={close}>
        <Reader game={game} source={source} first={opened.value} />
      </Dialog>
    </div>
  );
  return { reference, marker, dialog };
}

/** For where there is no table yet. Nothing is marked. */
export function GameRules({ children, ...props }: Props) {
  const { reference, dialog } = useReference(props);
  return (
    <>
      <ReferenceContext value={reference}>{children}</ReferenceContext>
      <ReferenceContext value={undefined}>{dialog}</ReferenceContext>
    </>
  );
}

export function TableRules({ game, children }: Pick<Props, "game" | "children">) {
  const table = useTable();
  const query = table.as ? [["as", table.as]] : [];
  const source = { path: table.path("rules"), token: table.token, query };
  const { reference, marker, dialog } = useReference({ game, source });
  useEffect(() => {
    if (!reference) return;
    // If this fails the table plays on unmarked, until it is next connected.
    const fetchTerms = () =>
      fetchMarker(table, source)
        .then((made) => {
          marker.value = made;
        })
        .catch(() => {});
    const stops = [
      table.place.subscribe(fetchTerms),
      table.ruleChanges.subscribe((count) => count > 0 && fetchTerms()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [table, reference]);
  return (
    <>
      <ReferenceContext value={reference}>{children}</ReferenceContext>
      {dialog}
    </>
  );
}
