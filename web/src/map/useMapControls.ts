/** What is chosen on a map, and what a touch or a drag does for this seat. */

import { useEffect, useState } from "preact/hooks";
import { useTable } from "../table/table";
import type { Answers } from "../wire/connection";
import type { DrawnToken, DrawnZone, ZoneMap } from "../wire/types";
import type { Point } from "./plan";
import { neighbours } from "./zones";

interface Chosen {
  zone?: string;
  /** A zone that was just added, whose id this screen was not told. */
  cell?: Point;
  who?: string;
  /** The next zone touched is linked to the chosen one, or unlinked. */
  linking?: boolean;
  /** The cell of a zone that is being named. */
  addingAt?: Point;
}

export type MapControls = ReturnType<typeof useMapControls>;

export function useMapControls(map: ZoneMap) {
  const table = useTable();
  const [chosen, choose] = useState<Chosen>({});
  const [wantsEditor, setWantsEditor] = useState(map.zones.length < 2);

  const tool = (verb: string) => table.offer(verb, map.map);
  const edit = async (verb: string, answers: Answers) => {
    const offer = tool(verb);
    return offer ? table.act(offer, answers) : false;
  };
  const editable = !!tool("sketch-zones");
  const editing = editable && wantsEditor;
  const zone = map.zones.find(
    ({ id, x, y }) => id === chosen.zone || (x === chosen.cell?.x && y === chosen.cell.y),
  );
  const token = map.tokens.find(({ who }) => who === chosen.who);
  const linking = editing && !!zone && !!chosen.linking;

  // Once a move is made, the map should show its result and not the way to make it.
  useEffect(() => {
    if (editing) return;
    const before = table.acted.peek();
    return table.acted.subscribe((acted) => {
      if (acted !== before) choose((now) => (Object.keys(now).length ? {} : now));
    });
  }, [editing]);

  function touchZone(touched: DrawnZone) {
    const shortcut = !editing && table.shortcut(touched.look?.tap);
    if (shortcut) {
      choose({});
      shortcut.run();
    } else if (linking && touched !== zone) {
      const verb = neighbours(map, zone).includes(touched) ? "unlink-zones" : "link-zones";
      edit(verb, { zone: zone.id, to: touched.id });
    } else choose(touched === zone ? {} : { zone: touched.id });
  }

  return {
    zone,
    token,
    editable,
    editing,
    linking,
    addingAt: editing && zone ? chosen.addingAt : undefined,
    movesZones: editing && !!tool("move-zone"),
    tool,
    edit,
    choose,
    touchZone,
    touchToken(touched: DrawnToken) {
      // While zones are being picked, a token must not get in the way of the zone under it.
      const under = map.zones[touched.zone];
      if (under && (linking || (!editing && table.shortcut(under.look?.tap)))) touchZone(under);
      else choose(touched === token ? {} : { who: touched.who });
    },
    setEditing(on: boolean) {
      setWantsEditor(on);
      choose({ zone: zone?.id, who: token?.who });
    },
    addZone: (beside: DrawnZone, cell: Point) => choose({ zone: beside.id, addingAt: cell }),
    moveZone(moved: DrawnZone, cell: Point) {
      choose({ zone: zone?.id });
      edit("move-zone", { zone: moved.id, ...cell });
    },
    movesToken: ({ who }: DrawnToken) => editable || table.characters.value.includes(who),
    /** The GM just puts a token there. A player is shown what it would take. */
    dropToken({ who }: DrawnToken, onto: DrawnZone) {
      const byRules = !editing && (!editable || (who === map.turn && onto.look?.lit));
      if (!byRules) edit("place-token", { who, zone: onto.id });
      else if (onto !== zone) touchZone(onto);
    },
  };
}
