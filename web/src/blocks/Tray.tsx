import { Handfuls } from "../dice/Handfuls";
import { Badges } from "../ui/Badges";
import type { Badge, Handful, Tap } from "../wire/shapes";
import { type Adjustable, Nudge, Tappable } from "./Tappable";

interface Shape extends Adjustable {
  handfuls: Handful[];
  room?: number;
  hint?: string;
  badges?: Badge[];
  tap?: Tap;
}

export function Tray({ block }: { block: Shape }) {
  const { label, handfuls, room, hint, badges, tap } = block;
  const rolled = handfuls.some(({ dice }) => dice.some(({ face }) => face !== undefined));
  return (
    <div class={rolled ? "block tray rolled" : "block tray"}>
      <Tappable tap={tap} class="tray-face">
        <span class="tray-words">
          <span class="block-label">{label}</span> {hint && <span class="hint">{hint}</span>}{" "}
          <Badges badges={badges} />
        </span>
        <Handfuls handfuls={handfuls} room={room} rolling={rolled} />
      </Tappable>
      <Nudge block={block} />
    </div>
  );
}
