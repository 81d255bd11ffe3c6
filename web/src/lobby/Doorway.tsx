import type { ComponentChildren } from "preact";
import { Backdrop, Emblem } from "../look/Backdrop";
import { HOUSE, usePageTheme, usePageTitle } from "../look/theme";
import { Problem } from "../ui/Notices";
import type { Game } from "../wire/shapes";

interface Props {
  title: string;
  game?: Game;
  /** Why the way is barred. */
  reason?: string | undefined;
  children?: ComponentChildren;
}

/** A page with one card on it, for the way in to a table. */
export function Doorway({ title, game, reason, children }: Props) {
  const theme = game?.theme ?? HOUSE;
  usePageTheme(theme);
  usePageTitle(title);
  return (
    <main class="doorway">
      <Backdrop pattern={theme.pattern} />
      <div class="card stack">
        <Emblem theme={theme} />
        <h1 dir="auto">
          {game && game.title !== title && <span class="kicker">{game.title} </span>}
          {title}
        </h1>
        <Problem>{reason}</Problem>
        {children}
        {reason && <a href="#/">All tables</a>}
      </div>
    </main>
  );
}
