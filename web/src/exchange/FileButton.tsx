import type { ComponentChildren } from "preact";
import { Icon } from "../ui/Icon";
import { useFilePicker } from "../ui/useFilePicker";
import { hasMouse } from "../ui/viewport";

interface Props {
  onPick(files: File[]): void;
  /** What can be picked at once. Left out, one file. */
  takes?: "files" | "folder";
  look?: string;
  busy?: boolean;
  children: ComponentChildren;
}

export function FileButton({ onPick, takes, look = "", busy, children }: Props) {
  const picker = useFilePicker(onPick, {
    // A phone that cannot pick a folder says that it can, and picks files: let it pick them all.
    multiple: takes !== undefined,
    ...(takes === "folder" && { webkitdirectory: true }),
  });
  return (
    <>
      <button type="button" class={`button ${look}`} aria-busy={busy} onClick={picker.open}>
        <Icon name={takes === "folder" ? "book" : "upload"} />
        {children}
      </button>
      {takes === "folder" && !hasMouse() && (
        <p class="hint">If this device cannot pick a folder, pick all its notes, or a zip of it.</p>
      )}
      {picker.input}
    </>
  );
}
