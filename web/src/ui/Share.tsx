import { useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

const QUIET_ZONE = 3;

export function Qr({ rows, label }: { rows: string[]; label: string }) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  return (
    <svg
      class="qr"
      viewBox={`-${QUIET_ZONE} -${QUIET_ZONE} ${side} ${side}`}
      role="img"
      aria-label={label}
    >
      <path d={runs.join("")} />
    </svg>
  );
}

export function CopyLink({ link, label }: { link: string; label: string }) {
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  function copy(button: HTMLElement) {
    // The clipboard API exists only on https, and a table at home is on plain http.
    box.current?.select();
    if (!document.execCommand("copy")) return;
    setCopied(link);
    button.focus();
  }
  return (
    <div class="copy-link">
      <input ref={box} type="text" readOnly value={link} aria-label={label} />
      <button
        type="button"
        class="button"
        aria-live="polite"
        onClick={(event) => copy(event.currentTarget)}
      >
        <Icon name={copied === link ? "check" : "copy"} />
        {copied === link ? "Copied" : "Copy link"}
      </button>
    </div>
  );
}
