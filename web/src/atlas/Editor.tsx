import { useState } from "preact/hooks";
import { go } from "../route";
import { useTable } from "../table/table";
import { Icon } from "../ui/Icon";
import { Problem, tell } from "../ui/Notices";
import { Switch } from "../ui/Switch";
import type { Refusal } from "../wire/http";
import type { AtlasContents, Kind, OpenedPage, WrittenPage } from "../wire/types";
import { guideOf, PRIVATE, SHARED } from "./authors";
import { EVERY_KIND, KINDS } from "./kinds";
import { PieceField } from "./PieceField";
import { blank, inStep, type PageDraft, piecesFor, usePageDraft } from "./pageDraft";
import { change } from "./requests";

const STALE = 409;

const saysSecret = ({ secret }: AtlasContents, label: string) =>
  new RegExp(secret, "iu").test(label);

interface Part {
  contents: AtlasContents;
  pageDraft: PageDraft;
  amend(change: Partial<PageDraft>): void;
}

function Placing({ contents, pageDraft, amend, id }: Part & { id: string }) {
  const table = useTable();
  const { isGm } = table;
  const { kind, within, secret } = pageDraft;
  const holdersOf = (kind: Kind) =>
    contents.pages.filter((page) => page.id !== id && contents.holders[kind].includes(page.kind));
  function become(kind: Kind) {
    const fits = holdersOf(kind).some((page) => page.id === within);
    const pieces = piecesFor(pageDraft, guideOf(table, contents, kind));
    amend({ kind, within: fits ? within : "", pieces });
  }
  return (
    <>
      <div class="pair">
        {isGm && (
          <label class="field">
            Kind
            <select
              value={kind}
              onChange={({ currentTarget }) => become(currentTarget.value as Kind)}
            >
              {EVERY_KIND.map((kind) => (
                <option key={kind} value={kind}>
                  {KINDS[kind].one}
                </option>
              ))}
            </select>
          </label>
        )}
        {holdersOf(kind).length > 0 && (
          <label class="field">
            Within
            <select
              value={within}
              onChange={({ currentTarget }) => amend({ within: currentTarget.value })}
            >
              <option value="">Nowhere</option>
              {holdersOf(kind).map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {kind === "face" && (
        <Switch on={secret} onChange={(secret) => amend({ secret })}>
          Stays hidden when a scene starts here
        </Switch>
      )}
    </>
  );
}

function Pieces({ contents, pageDraft: { kind, pieces }, amend }: Part) {
  const table = useTable();
  const guide = guideOf(table, contents, kind);
  const linkable = contents.pages.filter((page) => !table.isGm || !page.seat || page.shown);
  const same = (one: { label: string }) => (other: { label: string }) =>
    one.label.toLowerCase() === other.label.toLowerCase();
  const spliced = (at: number, count: number, ...put: typeof pieces) =>
    amend({ pieces: [...pieces.slice(0, at), ...put, ...pieces.slice(at + count)] });
  const unused = guide.filter((prompt) => prompt.label && !pieces.some(same(prompt)));
  return (
    <>
      {pieces.map((piece, at) => {
        const above = pieces[at - 1];
        return (
          <PieceField
            key={piece.key}
            piece={piece}
            prompt={guide.find(same(piece))}
            pages={linkable}
            saysSecret={(label) => saysSecret(contents, label)}
            onChange={(changed) => spliced(at, 1, { ...piece, ...changed })}
            onRaise={above && (() => spliced(at - 1, 2, piece, above))}
            onRemove={() => spliced(at, 1)}
          />
        );
      })}
      <div class="buttons">
        {[...unused, { label: "" }].map((prompt) => (
          <button
            key={prompt.label}
            type="button"
            class="chip"
            onClick={() => spliced(pieces.length, 0, blank(prompt))}
          >
            <Icon name="plus" />
            <span class="unseen">Add </span>
            {prompt.label || "Anything else"}
          </button>
        ))}
      </div>
      <p class="hint">
        Markdown works. [[Name]] links to a page, and %% this %% is never shown to{" "}
        {table.isGm ? "players" : "the other players"}.
      </p>
    </>
  );
}

interface Props {
  contents: AtlasContents;
  /** Left out for a new page. */
  opened?: OpenedPage;
  start(): PageDraft;
}

export function Editor({ contents, opened, start }: Props) {
  const table = useTable();
  const id = opened?.page.id ?? "";
  const [storageKey] = useState(`manuscript:${location.hash}`);
  const { pageDraft: drafted, amend, discard } = usePageDraft(storageKey, start);
  const pageDraft = opened
    ? inStep(drafted, opened, ({ secret, label }) => secret || saysSecret(contents, label))
    : drafted;
  const [refusal, setRefusal] = useState<Refusal | undefined>(undefined);
  const part = { contents, pageDraft, amend };
  function leave(page: string) {
    discard();
    go(`table/${table.id}/atlas/${page}`, { replace: true });
  }
  function save({ wording: _, ...written }: PageDraft) {
    const path = id ? `pages/${id}` : "pages";
    change<WrittenPage>(table, path, written).then(({ page }) => leave(page), setRefusal);
  }
  function remove() {
    change(table, `pages/${id}/delete`).then(() => {
      const sheet = opened?.has_sheet ? " Their sheet stays in the cast." : "";
      tell(`Deleted.${sheet} Undo brings it back.`);
      leave(opened?.page.within ?? "");
    }, setRefusal);
  }
  const title = opened
    ? `Edit ${opened.page.name}`
    : `New ${KINDS[pageDraft.kind].one.toLowerCase()}`;
  return (
    <form
      class="card form atlas-editor"
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        save(pageDraft);
      }}
    >
      <h2 dir="auto">{title}</h2>
      {!table.isGm && <p class="remark">{opened?.page.shown ? SHARED : PRIVATE}</p>}
      <label class="field">
        Name
        <input
          type="text"
          required
          maxLength={200}
          autocomplete="off"
          value={pageDraft.name}
          onInput={({ currentTarget }) => amend({ name: currentTarget.value })}
        />
      </label>
      <Placing {...part} id={id} />
      <Pieces {...part} />
      <footer>
        <Problem>{refusal?.message}</Problem>
        <div class="buttons">
          {opened && refusal?.status === STALE ? (
            <button
              type="button"
              class="button grave"
              onClick={() => save({ ...pageDraft, version: opened.version })}
            >
              Save over it
            </button>
          ) : (
            <button type="submit" class="button primary">
              Save
            </button>
          )}
          <button type="button" class="button" onClick={() => leave(id || pageDraft.within)}>
            Cancel
          </button>
          {opened && table.isGm && (
            <button type="button" class="link" onClick={remove}>
              Delete page
            </button>
          )}
        </div>
      </footer>
    </form>
  );
}
