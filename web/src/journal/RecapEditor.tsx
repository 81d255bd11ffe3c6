import { useState } from "preact/hooks";
import { useTable } from "../table/table";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import { TextArea } from "../ui/TextArea";
import { useAttempt } from "../ui/useAttempt";
import { useUnsent } from "../ui/useUnsent";
import type { RecapMessages } from "../wire/types";

/** Lets the GM rewrite a recap. Closing the dialog by mistake, or a reload, keeps what was typed. */
export function RecapEditor({ recap, draft }: RecapMessages) {
  const table = useTable();
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useUnsent(`recap:${table.id}:${recap.session}`);
  const { attempt, busy, problem } = useAttempt();
  const text = typed ?? draft;
  const save = (words: string) =>
    attempt(async () => {
      await table.api("journal/recap", { session: recap.session, text: words });
      // Going back to the automatic recap keeps the GM's words at hand, in case that was a slip.
      setTyped(words ? undefined : text);
      setOpen(false);
    });
  return (
    <>
      <button type="button" class="button small" onClick={() => setOpen(true)}>
        <Icon name="edit" />
        Rewrite
      </button>
      {open && (
        <Dialog title={`The recap of ${recap.title}`} onClose={() => setOpen(false)}>
          <div class="field recap-editor">
            <label for="recap-text">What everyone will read</label>
            <p class="hint">It starts from what the players know, without your secrets.</p>
            <TextArea
              id="recap-text"
              dir="auto"
              value={text}
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            />
          </div>
          <Problem>{problem}</Problem>
          <div class="buttons">
            <button
              type="button"
              class="button primary"
              aria-busy={busy}
              onClick={() => save(text)}
            >
              Save the recap
            </button>
            {recap.written && (
              <button type="button" class="button" onClick={() => save("")}>
                Use the automatic one
              </button>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
