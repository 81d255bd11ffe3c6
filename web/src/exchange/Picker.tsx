import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../ui/Icon";

interface Props {
  onPick(files: File[]): void;
  /** What can be picked at once. Left out, one file. */
  takes?: "files" | "folder";
  look?: string;
  busy?: boolean;
  children: ComponentChildren;
}

export function Picker({ onPick, takes, look = "", busy, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class={`button ${look}`}
        aria-busy={busy}
        onClick={() => input.current?.click()}
      >
        <Icon name={takes === "folder" ? "book" : "upload"} />
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={takes === "files"}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          onPick([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
