/** Changes to a definition, which is plain data. Each gives a new one, and leaves the old as it was. */

import type { EditorControl, OpenedBuilder } from "../wire/types";

export type Path = (string | number)[];
export type Item = Record<string, unknown>;
export type Shapes = OpenedBuilder["shapes"];

export const keyOf = (path: Path) => path.join(".");
export const isWithin = (path: Path, outer: Path) => outer.every((step, at) => step === path[at]);
export const nameOf = (item: unknown) => String((item as Item | undefined)?.name ?? "");
export const listIn = <Value = Item>(value: unknown) => (value ?? []) as Value[];

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((here, step) => (here as Item | undefined)?.[step], root);
}

/** Puts a value at a path. `undefined` takes the key out, so that it has its default again. */
export function withValue<Root>(root: Root, [step, ...rest]: Path, value: unknown): Root {
  if (step === undefined) return value as Root;
  const inner = withValue((root as Item)[step], rest, value);
  if (Array.isArray(root)) return root.map((one, at) => (at === step ? inner : one)) as Root;
  const { [step]: _, ...others } = root as Item;
  return (inner === undefined ? others : { ...root, [step]: inner }) as Root;
}

export function moved<Value>(list: Value[], from: number, to: number) {
  const result = [...list];
  result.splice(to, 0, ...result.splice(from, 1));
  return result;
}

/** Says whether a key holds anything: it is not missing, blank, off or an empty list. */
export const isSet = (value: unknown) => value !== false && String(value ?? "") !== "";

/** Says whether a control applies, given the values beside it. */
export function applies(control: EditorControl, item: Item, controls: EditorControl[]) {
  return Object.entries(control.when ?? {}).every(([key, values]) => {
    const value = item[key] ?? controls.find((one) => one.key === key)?.default;
    return values.length ? values.includes(String(value)) : isSet(value);
  });
}

/** Sets a key, and drops those that then no longer apply, since nobody could see or mend them. */
export function withKey(item: Item, key: string, value: unknown, controls: EditorControl[]) {
  const changed = withValue(item, [key], value);
  const gone = controls.filter((one) => one.when?.[key] && !applies(one, changed, controls));
  return gone.reduce((rest, one) => withValue(rest, [one.key], undefined), changed);
}

type Change = (control: EditorControl, value: unknown) => unknown;

/** Passes each value within an item through `change`: a list's items one by one, outermost first. */
function mapValues(shapes: Shapes, shape: string, item: Item, change: Change): Item {
  const entries = (shapes[shape] ?? []).map((control) => {
    const each = (value: unknown) => {
      const changed = change(control, value);
      return control.shape ? mapValues(shapes, control.shape, changed as Item, change) : changed;
    };
    const value = item[control.key] ?? undefined;
    return [
      control.key,
      value === undefined ? value : control.many ? listIn(value).map(each) : each(value),
    ];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const folded = (name: string) => name.trim().toLowerCase();

/** The names within an item that other places may use. */
function namesWithin(shapes: Shapes, shape: string, item: Item, naming: string) {
  const names: string[] = [];
  mapValues(shapes, shape, item, (control, value) => {
    if (control.named === naming) names.push(folded(nameOf(value)));
    return value;
  });
  return names;
}

function unusedName(name: string, taken: Set<string>) {
  const stem = name.replace(/ \d+$/, "");
  let unused = name;
  for (let n = 2; taken.has(folded(unused)); n++) unused = `${stem} ${n}`;
  taken.add(folded(unused));
  return unused;
}

/** Makes a template or a copy fit to join a list: with names of its own, and no hidden keys. */
export function asNew(shapes: Shapes, root: Item, path: Path, list: EditorControl, item: Item) {
  const siblings = listIn(valueAt(root, path)).map((one) => folded(nameOf(one)));
  // Names must differ within one of the definition's own lists. Two of those may share one.
  const top = String(path[0]);
  const everywhere = new Set(namesWithin(shapes, "", { [top]: root[top] }, "everywhere"));
  const named = (one: Item, taken: Set<string>) =>
    "name" in one ? { ...one, name: unusedName(nameOf(one), taken) } : one;
  const outer = named(item, list.named === "everywhere" ? everywhere : new Set(siblings));
  return mapValues(shapes, list.shape ?? "", outer, (control, value) => {
    if (control.kind === "hidden") return undefined;
    return control.named === "everywhere" ? named(value as Item, everywhere) : value;
  });
}

/** After the item at `path` has been renamed, changes the places that use its old name. */
export function followRename(shapes: Shapes, root: Item, path: Path, naming: string, old: string) {
  const name = nameOf(valueAt(root, path)).trim();
  const scope = naming === "nearby" ? path.slice(0, 2) : [];
  const shape = scope.length ? (shapes[""]?.find(({ key }) => key === path[0])?.shape ?? "") : "";
  const within = valueAt(root, scope) as Item;
  const names = namesWithin(shapes, shape, within, naming);
  // While something else has either name, it cannot be told which of them a use means.
  const isShared =
    names.includes(folded(old)) || names.filter((n) => n === folded(name)).length > 1;
  if (!name || !old.trim() || isShared) return root;
  const follow = (used: string) => (folded(used) === folded(old) ? name : used);
  const inBrackets = (used: string) =>
    follow(used) === used ? used.split(".").map(follow).join(".") : name;
  const changed = mapValues(shapes, shape, within, ({ kind }, value) => {
    if (typeof value !== "string") return value;
    if (kind === "formula") return value.replace(/\[([^[\]]*)\]/g, (_, n) => `[${inBrackets(n)}]`);
    return kind === "name" ? follow(value) : value;
  });
  return withValue(root, scope, changed);
}
