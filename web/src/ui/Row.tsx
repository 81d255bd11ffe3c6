import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  icon?: IconName;
  /** A sentence to go under its words. */
  hint?: string;
  onClick(): void;
  children: ComponentChildren;
}

/** One line of a menu. */
export function Row({ icon = "next", hint, onClick, children }: Props) {
  return (
    <button type="button" class="row" onClick={onClick}>
      <span>
        <b>{children}</b>
        {hint && <span class="hint"> {hint}</span>}
      </span>
      <Icon name={icon} />
    </button>
  );
}

interface FoldProps {
  title: string;
  /** Says what is folded away. */
  contents?: string[];
  children: ComponentChildren;
}

/** One line of a menu that opens to show more. */
export function RowFold({ title, contents = [], children }: FoldProps) {
  return (
    <details class="menu-group">
      <summary class="row">
        <span>
          <b>{title}</b> <span class="hint">{contents.join(" · ")}</span>
        </span>
        <Icon name="down" />
      </summary>
      <div class="rows">{children}</div>
    </details>
  );
}
