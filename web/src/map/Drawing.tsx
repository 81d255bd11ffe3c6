import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ZoneMap } from "../wire/types";
import { AddZoneButtons } from "./AddZoneButtons";
import { backgroundPlan, type Ground } from "./backgroundPlan";
import { covers, type Frame, frameFor, largest, measureText, overview, toMap } from "./camera";
import { type GlyphName, InlineGlyph } from "./Glyph";
import { type GestureHandlers, watchGestures } from "./gestures";
import { nearestToward, pressable, step, WAYS, ZOOM, ZOOMS } from "./keys";
import { Arrows, Links } from "./Links";
import { type Card, centre, grown, type Point, plan, turnsToFit } from "./plan";
import { TokenShape } from "./TokenShape";
import { useCamera } from "./useCamera";
import { useDrawnParts } from "./useDrawnParts";
import type { MapControls } from "./useMapControls";

interface Props {
  map: ZoneMap;
  controls: MapControls;
  ground: Ground | undefined;
  width: number;
  tallest: number;
  /** Fills that room with all of the map, however small, for a screen that nobody can pan. */
  whole?: boolean;
}

/** A value that stays as it was while `frozen`. */
function useSteady<Value>(value: Value, frozen: boolean): Value {
  const steady = useRef(value);
  if (!frozen) steady.current = value;
  return steady.current;
}

/** Turning a map confuses, so a screen that shows it whole does so only for this much more size. */
const WORTH_TURNING = 1.2;

function isLargerTurned(map: ZoneMap, frame: Frame) {
  const scale = (turned: boolean) => overview(plan(map, frame.width, turned).bounds, frame).scale;
  return scale(true) > scale(false) * WORTH_TURNING;
}

function Lens(props: { glyph: GlyphName; label: string; onClick(): void }) {
  const { glyph, label, onClick } = props;
  return (
    <button type="button" class="map-lens" aria-label={label} title={label} onClick={onClick}>
      <InlineGlyph name={glyph} />
    </button>
  );
}

export function Drawing({ map, controls, ground, width, tallest, whole }: Props) {
  const surface = useRef<SVGSVGElement>(null);
  const hatch = useId();
  const [carried, carry] = useState<Point>();
  const held = useRef<{ zone?: string; who?: string }>({});
  const [visited, visit] = useState("");
  useMemo(measureText, [width, tallest]);

  // Nothing turns or rescales under the hand of someone who is dragging, nor turns while they edit.
  const turned = useSteady(
    whole ? isLargerTurned(map, { width, height: tallest }) : turnsToFit(map, width, tallest),
    controls.editing || !!carried,
  );
  // A whole picture is laid out small and then enlarged, so that its words are as large as a grid's.
  const room = whole && ground ? Math.min(width, tallest * ground.shape) / largest() : width;
  const laid = useMemo(
    () => (ground ? backgroundPlan(map, room, ground) : plan(map, width, turned)),
    [map, width, room, turned, ground],
  );
  const movesZones = controls.movesZones && !ground;
  const bounds =
    controls.editing && !ground ? grown(laid.bounds, 44, 52) : grown(laid.bounds, 9, 17);
  const frame = useSteady(
    whole ? { width, height: tallest } : frameFor(bounds, width, tallest),
    !!carried,
  );
  const acting = laid.standing.find(({ token }) => token.who === map.turn);
  const view = useCamera(bounds, frame, acting ?? laid.standing[0] ?? centre(bounds), !!carried);
  const { x, y, scale } = whole ? overview(bounds, frame) : view.camera;

  const chosen = laid.cards.find((card) => card.zone === controls.zone);
  const faces = useDrawnParts(map, laid, hatch);
  const links = useMemo(
    () => <Links map={map} plan={laid} chosen={chosen?.zone.id} />,
    [laid, chosen],
  );
  const arrows = useMemo(() => <Arrows map={map} plan={laid} />, [laid]);
  const door = laid.cards.find((card) => card.zone.id === visited) ?? laid.cards[0];
  const heldZone = () => map.zones.find(({ id }) => id === held.current.zone);
  const heldToken = () => map.tokens.find(({ who }) => who === held.current.who);
  const under = (pixel: Point) => laid.cellAt(toMap(view.camera, frame, pixel));
  useLayoutEffect(
    () => chosen && view.bring(grown(chosen, controls.editing ? 40 : 0, 8)),
    [chosen?.zone.id],
  );

  const handlers = useRef<GestureHandlers | null>(null);
  handlers.current = {
    grabs(target) {
      const { zone, who } = target.closest<SVGElement>("[data-drags]")?.dataset ?? {};
      held.current = { zone, who };
      return !!(zone ?? who);
    },
    carry,
    drop(pixel) {
      carry(undefined);
      if (!pixel || !covers(frame, pixel)) return;
      const [zone, token, onto] = [heldZone(), heldToken(), laid.cardAt(under(pixel))?.zone];
      if (token && onto && onto !== map.zones[token.zone]) controls.dropToken(token, onto);
      if (zone && zone !== onto) controls.moveZone(zone, laid.stored(under(pixel)));
    },
    pans: () => !view.whole,
    shift: view.shift,
  };
  useEffect(() => {
    const stop = new AbortController();
    if (surface.current)
      watchGestures(surface.current, () => handlers.current as GestureHandlers, stop.signal);
    return () => stop.abort();
  }, []);

  const zoneKeys = (card: Card) => (event: KeyboardEvent) => {
    const [way, factor] = [WAYS[event.key], ZOOMS[event.key]];
    if (factor) view.zoom(factor);
    if (!way) return;
    event.preventDefault();
    const next = nearestToward(card, way, laid.cards);
    if (event.shiftKey && movesZones) {
      controls.moveZone(card.zone, laid.stored(step(card.cell, way)));
    } else if (next) {
      view.bring(next);
      const selector = `[data-zone="${CSS.escape(next.zone.id)}"]`;
      surface.current?.querySelector<SVGElement>(selector)?.focus({ preventScroll: true });
    }
  };

  const lifted = carried && (heldZone() ?? heldToken());
  const landing =
    carried && (heldZone() ? laid.boxOf(under(carried)) : laid.cardAt(under(carried)));
  const hand = carried && toMap(view.camera, frame, carried);

  return (
    <div class="map-frame">
      {/* biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset */}
      <svg
        ref={surface}
        class="map-drawing"
        role="group"
        aria-label={`${map.label || "Map"}. Arrow keys go from zone to zone; plus and minus zoom.`}
        data-choosing={map.zones.some((zone) => zone.look?.lit) || undefined}
        data-pictured={laid.picture && true}
        {...frame}
      >
        <pattern
          id={hatch}
          width={9}
          height={9}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect class="map-hatch" width={3} height={9} />
        </pattern>
        <g
          transform={`translate(${width / 2} ${frame.height / 2}) scale(${scale}) translate(${-x} ${-y})`}
        >
          {ground?.src && (
            <image href={ground.src} {...laid.picture} preserveAspectRatio="none">
              <title>{ground.alt || "The background"}</title>
            </image>
          )}
          {links}
          {laid.cards.map((card, at) => (
            <g
              key={card.zone.id}
              class="map-zone"
              transform={`translate(${card.x} ${card.y})`}
              tabindex={card === door ? 0 : -1}
              data-zone={card.zone.id}
              data-lit={card.zone.look?.lit}
              data-unseen={card.zone.hidden}
              data-chosen={card === chosen || undefined}
              data-lifted={card.zone === lifted || undefined}
              data-drags={movesZones || undefined}
              {...pressable(() => controls.touchZone(card.zone), zoneKeys(card))}
              onFocusIn={() => visit(card.zone.id)}
            >
              {faces.zones[at]}
            </g>
          ))}
          {arrows}
          {laid.standing.map(({ token, x, y }, at) => (
            <g
              key={token.who}
              class="map-token"
              // As a style, WebKit would misplace it on a zoomed page.
              transform={`translate(${x} ${y})`}
              tabindex={map.zones[token.zone] === door?.zone ? 0 : -1}
              data-who={token.who}
              data-chosen={token === controls.token || undefined}
              data-lifted={token === lifted || undefined}
              data-drags={controls.movesToken(token) || undefined}
              {...pressable(() => controls.touchToken(token))}
            >
              <rect class="map-reach" x={-21} y={-19} width={42} height={52} rx={10} />
              {faces.tokens[at]}
            </g>
          ))}
          {chosen && movesZones && !controls.linking && !carried && (
            <AddZoneButtons card={chosen} laid={laid} controls={controls} />
          )}
          {landing && (
            <rect
              class="map-landing"
              x={landing.x}
              y={landing.y}
              width={landing.width}
              height={landing.height}
              rx={12}
            />
          )}
          {hand && lifted && "who" in lifted && (
            <g class="map-carried" transform={`translate(${hand.x} ${hand.y}) scale(1.4)`}>
              <TokenShape token={lifted} />
            </g>
          )}
        </g>
      </svg>
      <div class="map-lenses">
        <Lens glyph="less" label="Zoom out" onClick={() => view.zoom(1 / ZOOM)} />
        <Lens glyph="more" label="Zoom in" onClick={() => view.zoom(ZOOM)} />
        <Lens glyph="fit" label="Show the whole map" onClick={view.fit} />
      </div>
    </div>
  );
}
