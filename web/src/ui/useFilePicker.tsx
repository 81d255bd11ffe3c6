import { useRef } from "preact/hooks";

interface Limits {
  accept?: string;
  multiple?: boolean;
  webkitdirectory?: boolean;
}

/** Gives `open`, which shows the system's file picker, and the hidden `input` that must be drawn. */
export function useFilePicker(onPick: (files: File[]) => unknown, limits: Limits = {}) {
  const element = useRef<HTMLInputElement>(null);
  const input = (
    <input
      ref={element}
      type="file"
      hidden
      {...limits}
      onChange={({ currentTarget }) => {
        onPick([...(currentTarget.files ?? [])]);
        // The same file can then be picked again.
        currentTarget.value = "";
      }}
    />
  );
  return { open: () => element.current?.click(), input, element };
}
