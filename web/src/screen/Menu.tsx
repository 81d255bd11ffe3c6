import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hostKey, realDice, scheme, wantsOdds, wantsSound, wantsVibration } from "../device";
import { OfferRows } from "../forms/OfferButton";
import { heldSeats, switchLabel, switchSeat } from "../lobby/heldSeats";
import { takeGmSeat } from "../lobby/SavedTables";
import { PAGES, TABLE_PAGES } from "../pages";
import { go } from "../route";
import { grouped, inPlaceOf } from "../table/cardMenu";
import { type Table, useTable } from "../table/table";
import { Confirm, Dialog } from "../ui/Dialog";
import { IconButton, type IconName } from "../ui/Icon";
import { Row, RowFold } from "../ui/Row";
import { Switch } from "../ui/Switch";
import { roomy } from "../ui/viewport";
import type { OfferView } from "../wire/types";

const HEADINGS = {
  play: "Play",
  edit: "Make and change",
  table: "The table",
  undo: "Undo",
  override: "Overrule",
};
const SCHEMES = { auto: "Automatic", light: "Light", dark: "Dark" } as const;
/** Where the table's own verbs go, if not with their group. The GM's “Play” is never folded. */
const MOVED: Record<string, OfferView["group"]> = {
  scene: "play",
  "end-session": "play",
  "no-go": "play",
  "undo-earlier": "play",
  "add-counter": "edit",
};

const groupOf = ({ verb, group }: OfferView) => MOVED[verb] ?? group;

/** Within a group, the game's own offers come first, and those that end or delete something last. */
function rank(offer: OfferView) {
  const group = groupOf(offer);
  const isRare = group !== offer.group || (group === "edit" && offer.about);
  return 3 * Object.keys(HEADINGS).indexOf(group) + (offer.grave ? 2 : isRare ? 1 : 0);
}

function sections(offers: OfferView[]) {
  const sorted = offers.toSorted((one, other) => rank(one) - rank(other));
  return grouped(sorted, (offer) => inPlaceOf(offer) || HEADINGS[groupOf(offer)]);
}

interface GroupProps {
  title: string;
  folded: boolean;
  contents?: string[];
  children: ComponentChildren;
}

function Group({ folded, ...props }: GroupProps) {
  if (folded) return <RowFold {...props} />;
  return (
    <div class="rows">
      <h3 class="caption">{props.title}</h3>
      {props.children}
    </div>
  );
}

export const pagesFor = (table: Table) =>
  Object.entries(TABLE_PAGES).filter(([, page]) => page.when?.(table) ?? true);

function ThisDevice() {
  const { info, isGm } = useTable();
  const switches = [
    { chosen: realDice, label: "I roll real dice" },
    ...(info.value.odds ? [{ chosen: wantsOdds, label: "Show me the odds" }] : []),
    { chosen: wantsSound, label: "Sound" },
    ...("vibrate" in navigator ? [{ chosen: wantsVibration, label: "Vibration" }] : []),
  ];
  return (
    <Group title="On this device" folded={isGm}>
      {switches.map(({ chosen, label }) => (
        <Switch
          key={label}
          on={chosen.value}
          onChange={(on) => {
            chosen.value = on;
          }}
        >
          {label}
        </Switch>
      ))}
      <div class="choices" data-layout="chips" role="radiogroup" aria-label="Colours">
        {(["auto", "light", "dark"] as const).map((name) => (
          <label key={name} class="choice">
            <input
              type="radio"
              name="scheme"
              checked={scheme.value === name}
              onChange={() => {
                scheme.value = name;
              }}
            />
            {SCHEMES[name]}
          </label>
        ))}
      </div>
    </Group>
  );
}

/** Stands where the offers that end a scene or the session would, while a prompt rules them out. */
function EndingWaits() {
  const table = useTable();
  const step = table.layout.value.steps.find(({ title }) => title);
  if (!table.isGm || !step || table.offer("end-session")) return null;
  return (
    <p class="row">
      <span>
        <b class="muted">End the session, or start a scene</b>
        <span class="hint"> First finish or call off “{step.title}”.</span>
      </span>
    </p>
  );
}

type Opened = "" | "menu" | "gm";

function Contents({ show }: { show(opened: Opened): void }) {
  const table = useTable();
  const close = () => show("");
  const others = heldSeats(table.id).filter(({ token }) => token !== table.token);
  const mayTakeGm = hostKey() && !table.isGm && !table.as && !others.some(({ isGm }) => isGm);
  const visit = (path: string) => () => {
    close();
    go(path);
  };
  const pages = pagesFor(table).map(([name, page]) => ({
    ...page,
    path: `table/${table.id}/${name}`,
  }));
  const elsewhere = [
    ...pages.filter(({ menuOnly }) => menuOnly),
    ...Object.entries(PAGES).map(([path, page]) => ({ ...page, path })),
    { title: "All tables", icon: "dice" as const, path: "" },
  ];
  const link = ({ path, icon, title }: { path: string; icon: IconName; title: string }) => (
    <Row key={path} icon={icon} onClick={visit(path)}>
      {title}
    </Row>
  );
  return (
    <div class="menu" data-folded={table.isGm || undefined}>
      {sections(table.layout.value.menu).map(([title, offers]) => (
        <Group
          key={title}
          title={title}
          folded={table.isGm && title !== HEADINGS.play}
          contents={offers.map(({ label }) => label)}
        >
          <OfferRows offers={offers} onPick={close} />
          {title === HEADINGS.play && <EndingWaits />}
        </Group>
      ))}
      <Group title="Go to" folded={false}>
        {others.map((seat) => (
          <Row key={seat.token} icon="phone" onClick={() => switchSeat(table.id, seat.token)}>
            {switchLabel(seat)}
          </Row>
        ))}
        {mayTakeGm && (
          <Row icon="phone" onClick={() => show("gm")}>
            Take the GM’s seat
          </Row>
        )}
        {roomy.value ? (
          elsewhere.map(link)
        ) : (
          <>
            {pages.filter(({ menuOnly }) => !menuOnly).map(link)}
            <RowFold title="Other pages" contents={elsewhere.map(({ title }) => title)}>
              {elsewhere.map(link)}
            </RowFold>
          </>
        )}
      </Group>
      <ThisDevice />
      <p class="hint">{table.place.value?.game.credit}</p>
    </div>
  );
}

export function Menu() {
  const [open, setOpen] = useState<Opened>("");
  const { id, isGm } = useTable();
  const close = () => setOpen("");
  return (
    <>
      <IconButton icon="menu" label="Menu" onClick={() => setOpen("menu")} />
      {open === "menu" && (
        <Dialog title="Menu" onClose={close} wide={!isGm}>
          <Contents show={setOpen} />
        </Dialog>
      )}
      {open === "gm" && (
        <Confirm
          title="Take the GM’s seat?"
          verb="Take it"
          onConfirm={() => takeGmSeat(id)}
          onClose={close}
        >
          You will see the table’s secrets, and any other device that has that seat is signed out.
        </Confirm>
      )}
    </>
  );
}
