/** The map as a list. All that a touch does on the drawing, a button does here. */

import { Inspector, MarkWords } from "./Inspector";
import { InlinePiece } from "./Piece";
import { standingIn, type ZoneMap } from "./shapes";
import type { Workings } from "./useWorkings";
import { tokenFacts, waysOut, zoneFacts } from "./words";

export function MapList({ map, work }: { map: ZoneMap; work: Workings }) {
  return (
    <ul class="map-list" aria-label={map.label || "Map"}>
      {map.zones.map((zone) => {
        const tokens = standingIn(map, zone);
        const open = zone === work.zone || tokens.some((token) => token === work.token);
        return (
          <li key={zone.id} data-lit={zone.look?.lit}>
            <button
              type="button"
              aria-expanded={zone === work.zone}
              onClick={() => work.touchZone(zone)}
            >
              <b dir="auto">{zone.name}</b>
              <span class="hint">{[...zoneFacts(zone), waysOut(map, zone)].join(" · ")}</span>
              {zone.look?.marks?.map((mark) => (
                <MarkWords key={mark.about ?? mark.text} mark={mark} />
              ))}
            </button>
            {tokens.map((token) => (
              <button
                key={token.who}
                type="button"
                class="map-listed-token"
                aria-expanded={token === work.token}
                onClick={() => work.touchToken(token)}
              >
                <InlinePiece token={token} />
                <span dir="auto">
                  {token.look.name} <span class="hint">{tokenFacts(map, token).join(" · ")}</span>
                </span>
              </button>
            ))}
            {open && <Inspector map={map} work={work} />}
          </li>
        );
      })}
    </ul>
  );
}
