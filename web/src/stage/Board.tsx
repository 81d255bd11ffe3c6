import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { BlockView } from "../blocks/PanelCard";
import { Tumbling } from "../dice/Tumbling";
import { Drawing } from "../map/Drawing";
import { useGround } from "../map/useGround";
import { useMapControls } from "../map/useMapControls";
import { Endings } from "../map/ZoneMap";
import { Portrait } from "../pictures/Portrait";
import type { Placed } from "../table/layout";
import { mapsOf } from "../table/panels";
import { useTable } from "../table/table";
import { Badges } from "../ui/Badges";
import type { Panel, Tray, ZoneMap } from "../wire/types";
import { Fitted } from "./Fitted";
import { chipsOf, openBlocksOf } from "./parts";

function Thrown({ tray }: { tray: Tray }) {
  const { story } = useTable();
  const [thrown] = useState(() => story.live.peek().some(({ dice }) => dice));
  return (
    <div class="block tv-thrown">
      <p class="block-label">
        {tray.label} <span class="hint">{tray.hint}</span> <Badges badges={tray.badges} />
      </p>
      <Tumbling handfuls={tray.handfuls} thrown={thrown} />
    </div>
  );
}

/** A panel's blocks, but for those that are folded. Dice tumble when their faces change. */
export function OpenBlocks({ panel }: { panel: Panel }) {
  return (
    <>
      {openBlocksOf(panel).map((block, at) => {
        const dice = block.block === "dice" ? block.handfuls.flatMap(({ dice }) => dice) : [];
        const faces = dice.flatMap(({ face }) => face ?? []).join();
        if (block.block !== "dice" || !faces) return <BlockView key={at} block={block} />;
        return <Thrown key={`${block.label} ${faces}`} tray={block} />;
      })}
    </>
  );
}

function WholeMap({ map }: { map: ZoneMap }) {
  const controls = useMapControls(map);
  const ground = useGround(map.map);
  const frame = useRef<HTMLDivElement>(null);
  const [[width, height], setRoom] = useState<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setRoom([element.clientWidth, element.clientHeight]));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="map">
      <div ref={frame} class="tv-ground" inert>
        {width > 0 && (
          <Drawing
            map={map}
            controls={controls}
            ground={ground}
            width={width}
            tallest={height}
            whole
          />
        )}
      </div>
      {map.progress && <Endings progress={map.progress} />}
    </div>
  );
}

function Heading({ panel }: { panel: Panel }) {
  return (
    <header>
      <Portrait who={panel.about ?? ""} name={panel.title} optional />
      <h3 dir="auto">{panel.title}</h3>
      <Badges badges={panel.badges} />
      {panel.subtitle && <p class="hint">{panel.subtitle}</p>}
    </header>
  );
}

/** The side of the stage: each map, whole, and the tracks and lists that everyone shares. */
export function Board({ maps, shared }: { maps: Placed[]; shared: Placed[] }) {
  if (!maps.length && !shared.length) return null;
  return (
    <section class="tv-board" aria-label="On the table">
      {maps.length > 0 && (
        <div class="tv-maps">
          {maps.map(({ key, panel }) => (
            <article key={key} class="tv-card" aria-label={panel.title}>
              <Heading panel={panel} />
              {mapsOf(panel).map((map) => (
                <WholeMap key={map.map} map={map} />
              ))}
              {chipsOf(panel).map((block) => (
                <BlockView key={block.label} block={block} />
              ))}
            </article>
          ))}
        </div>
      )}
      {shared.length > 0 && (
        <Fitted class="tv-shared" largest={maps.length ? 1 : 1.2}>
          {shared.map(({ key, panel }) => (
            <article key={key} class="tv-card" aria-label={panel.title} data-mood={panel.mood}>
              <Heading panel={panel} />
              <OpenBlocks panel={panel} />
            </article>
          ))}
        </Fitted>
      )}
    </section>
  );
}
