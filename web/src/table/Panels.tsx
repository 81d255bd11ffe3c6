import { PanelCard } from "../blocks/PanelCard";
import type { Region } from "./layout";
import { useTable } from "./table";

const TITLES: Record<Region, string> = {
  stage: "Happening now",
  mine: "Yours",
  board: "On the table",
  cast: "Cast",
  opposition: "Opposition",
  guide: "Guide",
};

export function Panels({ region }: { region: Region }) {
  const panels = useTable().layout.value.panels[region];
  if (!panels.length) return null;
  const cards = (
    <div class="panels">
      {panels.map(({ key, panel }) => (
        <PanelCard key={key} panel={panel} />
      ))}
    </div>
  );
  return (
    <div class="region" data-region={region}>
      <h2 class={region === "cast" || region === "opposition" ? "caption" : "unseen"}>
        {TITLES[region]}
      </h2>
      {region === "guide" ? (
        <details class="fold">
          <summary>{panels.map(({ panel }) => panel.title).join(" · ")}</summary>
          {cards}
        </details>
      ) : (
        cards
      )}
    </div>
  );
}
