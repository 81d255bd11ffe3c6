import { useId } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { listed } from "../ui/phrases";
import type { CharacterReport, ImportReport } from "../wire/types";
import type { Amendments } from "./amendments";
import { Changes } from "./Changes";
import { LinkTally, NotePages } from "./NotePages";
import type { ImportRole } from "./upload";

const MOST_NAMED = 12;
const ROLES = {
  player: "To play",
  opposition: "Offstage foe",
  "in-sight": "Foe in sight",
  skip: "Leave out",
};

export function some(names: string[]) {
  const more = names.length - MOST_NAMED;
  const named = more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names;
  return listed(named);
}

function Chips({ label, items }: { label: string; items: string[] }) {
  return items.length ? (
    <ul class="arrival-chips" aria-label={label}>
      {items.map((item, at) => (
        <li key={at} class="badge" dir="auto">
          {item}
        </li>
      ))}
    </ul>
  ) : null;
}

interface SheetProps {
  sheet: CharacterReport;
  roles: ImportRole[];
  onRole(role: ImportRole): void;
}

function Arrival({ sheet, roles, onRole }: SheetProps) {
  const id = useId();
  const name = sheet.name || "Unnamed";
  const skills = Object.entries(sheet.skills)
    .filter(([, rank]) => rank)
    .sort(([, one], [, other]) => other - one)
    .map(([skill, rank]) => `${skill} ${rank > 0 ? "+" : "−"}${Math.abs(rank)}`);
  const traits = sheet.traits.map(({ name, dice }) =>
    [name, ...dice.map((d) => `d${d}`)].join(" "),
  );
  return (
    <article class="arrival" aria-labelledby={id}>
      <h4 id={id} dir="auto">
        {name}
      </h4>
      {roles.length > 1 && (
        <div class="choices" data-layout="chips" role="radiogroup" aria-label={`Import ${name}`}>
          {roles.map((role) => (
            <label key={role} class="choice">
              <input
                type="radio"
                name={id}
                checked={sheet.role === role}
                onChange={() => onRole(role)}
              />
              <span class="choice-label">{ROLES[role]}</span>
            </label>
          ))}
        </div>
      )}
      {sheet.role !== "skip" && (
        <>
          {sheet.aspects.length > 0 && (
            <ul class="arrival-aspects" aria-label="Aspects">
              {sheet.aspects.map((aspect, at) => (
                <li key={at} dir="auto">
                  {aspect}
                </li>
              ))}
            </ul>
          )}
          <Chips label="Skills and traits" items={[...skills, ...traits]} />
          {sheet.stunts.length > 0 && (
            <p>
              {sheet.stunts_label}: {some(sheet.stunts.map(({ name }) => name))}
            </p>
          )}
          {sheet.consequences.length > 0 && (
            <p>
              {sheet.consequences_label}: {some(sheet.consequences.map(({ text }) => text))}
            </p>
          )}
          {sheet.kept.length > 0 && (
            <details>
              <summary>Kept as notes: {some(sheet.kept.map(({ label }) => label))}</summary>
              <dl>
                {sheet.kept.map(({ label, text }, at) => (
                  <div key={at}>
                    <dt dir="auto">{label}</dt>
                    <dd dir="auto">{text}</dd>
                  </div>
                ))}
              </dl>
            </details>
          )}
          {sheet.remarks.map((remark) => (
            <p key={remark} class="hint">
              {remark}
            </p>
          ))}
        </>
      )}
    </article>
  );
}

function Entry({ title, children }: { title: string; children: string }) {
  return (
    <div class="arrival">
      <h4 dir="auto">{title}</h4>
      <p dir="auto">{children}</p>
    </div>
  );
}

function Secrets({ secrets }: Pick<ImportReport, "secrets">) {
  return (
    <details class="arrival" open={secrets.length <= MOST_NAMED}>
      <summary>
        <Icon name="lock" /> Read as secret, in {secrets.length}{" "}
        {secrets.length > 1 ? "pages" : "page"}
      </summary>
      <dl>
        {secrets.map(({ page, pieces }, at) => (
          <div key={at}>
            <dt dir="auto">{page}</dt>
            <dd>
              <Chips label={`Secrets of ${page}`} items={pieces} />
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

interface Props {
  report: ImportReport;
  isGm: boolean;
  amendments: Amendments;
  onAmend(amendments: Amendments): void;
  onRole(place: number, role: ImportRole): void;
}

export function Preview({ report, isGm, amendments, onAmend, onRole }: Props) {
  const { characters, scenes, regions, pages, secrets, unplaced, contents, links, skipped } =
    report;
  const { changes } = report;
  const only = changes?.again ? changes.new_places : undefined;
  const cast = characters.flatMap(({ name, role }) => (role === "cast" ? [name] : []));
  const rolesFor = (sheet: CharacterReport) => {
    const roles: ImportRole[] = isGm ? ["player", "opposition"] : ["player"];
    if (isGm && sheet.was_in_sight) roles.push("in-sight");
    if (characters.length + scenes.length > 1) roles.push("skip");
    return roles;
  };
  return (
    <>
      {cast.length > 0 && <Entry title="Party and cast">{some(cast)}</Entry>}
      {characters.map(
        (sheet, at) =>
          sheet.role !== "cast" && (
            <Arrival
              key={at}
              sheet={sheet}
              roles={rolesFor(sheet)}
              onRole={(role) => onRole(at, role)}
            />
          ),
      )}
      {scenes.map(({ title, cards, secrets }, at) => (
        <Entry key={at} title={`Scene: ${title || "no title"}`}>
          {some([
            ...cards.flatMap(({ title }) => title || []),
            ...(secrets ? [secrets > 1 ? `${secrets} secret cards` : "a secret card"] : []),
          ])}
        </Entry>
      ))}
      {changes?.again && <Changes changes={changes} />}
      {links && <LinkTally links={links} pictures={report.pictures} />}
      {(only ?? contents).length > 0 && (
        <NotePages pages={contents} only={only} amendments={amendments} onAmend={onAmend} />
      )}
      {!contents.length &&
        regions.map(({ name, locations }, at) => (
          <Entry key={at} title={`Region: ${name}`}>
            {some(locations.map(({ name }) => name))}
          </Entry>
        ))}
      {!contents.length && pages.length > 0 && <Entry title="Pages">{some(pages)}</Entry>}
      {!contents.length && secrets.length > 0 && <Secrets secrets={secrets} />}
      {scenes.length > 0 && <p class="hint">Each scene waits, hidden, among the scenes to come.</p>}
      {regions.length + pages.length > 0 && !only && (
        <p class="hint">
          Every page is hidden from the players until you reveal it.{" "}
          {!secrets.length && "Nothing in them was read as secret."}
        </p>
      )}
      {unplaced.map((sentence) => (
        <p key={sentence} class="remark">
          {sentence}
        </p>
      ))}
      {skipped.length > 3 && (
        <details class="arrival">
          <summary>All {skipped.length} that are skipped</summary>
          <Chips label="Skipped" items={skipped} />
        </details>
      )}
    </>
  );
}
