import { useEffect, useRef } from "preact/hooks";
import { Blocks } from "../blocks/PanelCard";
import { Panels } from "../blocks/Panels";
import { OfferButton, OfferMenu } from "../forms/OfferButton";
import { OfferDialog } from "../forms/OfferDialog";
import { openPictureForm } from "../pictures/asking";
import { SceneArt } from "../pictures/Picture";
import { go, route } from "../route";
import { SheetOf } from "../sheet/SheetPage";
import { TableContext, useTable } from "../table/table";
import { preparePath, usePreparing } from "../table/views";
import { Icon } from "../ui/Icon";
import { tell } from "../ui/Notices";
import type { OfferView, Outline, Panel } from "../wire/types";

const STARTS = ["start-scene", "return-to-scene"];
/** The list has these, for every scene. */
const IN_THE_LIST = ["plan-scene", "plan-location", "copy-scene", "move-scene"];

function Adding({ offers, label, plus }: { offers: OfferView[]; label: string; plus: boolean }) {
  if (!offers.length) return null;
  return (
    <section class="buttons prepare-adding" aria-label={label} data-plus={plus || undefined}>
      {offers.map((offer) => (
        <OfferButton key={offer.key} offer={offer} class="accented" />
      ))}
    </section>
  );
}

/** A scene's words and what can be done with it as a whole. */
function Heading({ panel, offers }: { panel: Panel; offers: OfferView[] }) {
  const view = useTable();
  const start = offers.find(({ verb }) => STARTS.includes(verb));
  const edit = offers.find(({ verb }) => verb === "edit-scene");
  return (
    <article class="card panel prepare-heading" aria-label={panel.title}>
      <header>
        <h3 dir="auto" tabIndex={-1}>
          <span class="kicker">{panel.subtitle} </span>
          {panel.title}
        </h3>
        <div class="buttons">
          {edit && (
            <button type="button" class="button" onClick={() => view.drafts.take(edit)}>
              <Icon name="edit" />
              Edit the words
            </button>
          )}
          <button
            type="button"
            class="button"
            onClick={() => openPictureForm(view, "Set the scene’s art", "scene-art")}
          >
            <Icon name="picture" />
            Art
          </button>
          <a class="button" href={`#/table/${view.id}/rehearse/${panel.about}`}>
            <Icon name="bot" />
            Rehearse
          </a>
          {start && <OfferButton offer={start} class="primary" />}
          <OfferMenu
            title={panel.title}
            offers={offers.filter((offer) => offer !== start && offer !== edit)}
          />
        </div>
      </header>
      <SceneArt />
      <div class="prepare-words">
        <Blocks blocks={panel.blocks ?? []} />
      </div>
    </article>
  );
}

function Contents({ id, isScene }: { id: string; isScene: boolean }) {
  const view = useTable();
  const { panels, about, moves, menu } = view.layout.value;
  const all = [...panels.board, ...panels.cast, ...panels.opposition];
  const heading = isScene ? all.find(({ panel }) => panel.about === id) : undefined;
  const things = all.filter((one) => one !== heading);
  const own = (isScene && about.get(id)) || [];
  const adds = ({ weight, verb }: OfferView) => weight === "move" && !STARTS.includes(verb);
  const loose = view.offers.value.filter(
    (offer) =>
      [...moves, ...menu].includes(offer) &&
      !IN_THE_LIST.includes(offer.verb) &&
      offer.group !== "undo",
  );
  // What is about something that has no card here is seldom wanted.
  const isOddment = (offer: OfferView) => isScene && Boolean(offer.about) && !adds(offer);
  const others = [...own.filter((offer) => !adds(offer)), ...loose.filter(isOddment)];
  return (
    <>
      {heading && <Heading panel={heading.panel} offers={others} />}
      <Adding
        label={isScene ? "Add to this scene" : "Actions"}
        plus={isScene}
        offers={[...loose.filter((offer) => !isOddment(offer)), ...own.filter(adds)]}
      />
      <Panels title="What it holds" panels={things} />
      {isScene && !things.length && (
        <p class="hint prepare-bare">This scene holds nothing yet. Add to it with the buttons.</p>
      )}
    </>
  );
}

function Offstage({ id, outline }: { id: string; outline: Outline }) {
  const view = usePreparing(id);
  const dismissal = view.dismissal.value;
  const ready = Boolean(view.place.value);
  const sheet = route.value.parts[4];
  const frame = useRef<HTMLDivElement>(null);
  const isScene = useRef(false);
  isScene.current ||= [...outline.to_come, ...outline.played].some((scene) => scene.id === id);
  useEffect(() => {
    if (!dismissal) return;
    tell(dismissal);
    go(preparePath(view), { replace: true });
  }, [dismissal]);
  useEffect(() => {
    frame.current?.closest(".board")?.scrollTo(0, 0);
    if (document.activeElement === document.body) frame.current?.focus({ preventScroll: true });
  }, [ready]);
  return (
    <div ref={frame} class="stack" tabIndex={-1}>
      {outline.cast.some((person) => person.id === id && person.where !== "offstage") && (
        <p class="remark">They are on the live table, so you change their sheet there.</p>
      )}
      <TableContext value={view}>
        {ready && !sheet && <Contents id={id} isScene={isScene.current} />}
        {ready && sheet && <SheetOf key={sheet} id={sheet} back={preparePath(view, id)} />}
        {ready && <OfferDialog />}
      </TableContext>
    </div>
  );
}

/** One scene, person or Face. A scene that starts while it is open is followed to the table. */
export function Opened({ id, outline }: { id: string; outline: Outline }) {
  const list = useTable();
  const live = outline.now?.id === id ? outline.now : undefined;
  const wasLive = useRef(Boolean(live));
  useEffect(() => {
    if (!live || wasLive.current) return;
    tell(`“${live.title}” has started.`);
    go(`table/${list.id}`);
  }, [Boolean(live)]);
  if (!live) return <Offstage id={id} outline={outline} />;
  return (
    <section class="card stack prepare-introduction">
      <Icon name="play" />
      <h3 dir="auto">{live.title}</h3>
      <p class="muted">This scene is being played, so you change it on the table.</p>
      <a class="button primary" href={`#/table/${list.id}`}>
        Go to the table
      </a>
    </section>
  );
}
