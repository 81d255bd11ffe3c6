import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  onClick(): void;
  children: ComponentChildren;
}

/** One line of a menu. */
export function Row({ icon, onClick, children }: Props) {
  return (
    <button type="button" class="row" onClick={onClick}>
      <b>{children}</b>
      <Icon name={icon} />
    </button>
  );
}
