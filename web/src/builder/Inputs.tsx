/** The controls for a key that holds plain values. */

import { useRef, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { TextArea } from "../ui/TextArea";
import type { EditorControl } from "../wire/types";
import { listIn } from "./tree";

export interface InputProps {
  control: EditorControl;
  value: unknown;
  /** The names that can be picked here. */
  names: string[];
  /** What ties the control to its label, help and mistakes. */
  ties: { id: string; "aria-describedby": string; "aria-invalid": true | undefined };
  set(value: unknown): void;
}

const WHOLE = /^[+-]?\d{1,9}$/;

const plainMinus = (text: string) => text.trim().replace(/^[−–]/, "-");

/** Reads what was typed. It gives `null` for text that is not yet a value, such as a lone minus. */
function readTyped({ kind, takes_number, required }: EditorControl, text: string) {
  if (!text.trim()) return required ? "" : undefined;
  if (takes_number && WHOLE.test(plainMinus(text))) return Number(plainMinus(text));
  return kind === "number" ? null : text;
}

/** Shows what was typed until the box is left, and from then on the value that was made of it. */
function useTyping(shown: string, onText: (text: string) => void) {
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? shown,
    onInput({ currentTarget: { value } }: { currentTarget: { value: string } }) {
      setTyped(value);
      onText(value);
    },
    onBlur: () => setTyped(undefined),
  };
}

function Typed({ control, value, names, ties, set }: InputProps) {
  const box = useRef<HTMLInputElement>(null);
  const take = (text: string) => {
    const read = readTyped(control, text);
    if (read !== null) set(read);
  };
  const typing = useTyping(String(value ?? control.default ?? ""), take);
  if (control.kind === "prose") return <TextArea {...ties} {...typing} dir="auto" />;
  function insert(name: string) {
    const text = typing.value;
    const isTyping = document.activeElement === box.current;
    const at = (isTyping ? box.current?.selectionStart : null) ?? text.length;
    // A name that follows a term is added to it.
    const joint = /[\w\])]\s*$/.test(text.slice(0, at)) ? " + " : "";
    const before = joint ? text.slice(0, at).trimEnd() : text.slice(0, at);
    typing.onBlur();
    take(`${before}${joint}[${name}]${text.slice(at)}`);
  }
  const isFormula = control.kind === "formula";
  return (
    <>
      <input
        {...ties}
        {...typing}
        ref={box}
        type="text"
        dir={control.kind === "line" ? "auto" : "ltr"}
        autocomplete="off"
        autocapitalize={control.kind === "line" ? undefined : "off"}
        spellcheck={control.kind === "line"}
      />
      {isFormula && names.length > 0 && (
        <div class="build-names">
          {names.map((name) => (
            <button
              key={name}
              type="button"
              class="chip"
              aria-label={`Put ${name} in ${control.label}`}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => insert(name)}
            >
              {name}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** A list of plain values: words one to a line, and anything else with commas between. */
function TypedList({ control, value, ties, set }: InputProps) {
  const isWords = control.kind === "line";
  const shown = listIn<unknown>(value ?? control.default).join(isWords ? "\n" : ", ");
  const typing = useTyping(shown, (text) => {
    const parts = text.split(isWords ? "\n" : control.kind === "number" ? /[\s,d]+/i : ",");
    const values = parts.filter((one) => one.trim()).map((one) => readTyped(control, one.trim()));
    if (!values.includes(null)) set(values.length ? values : undefined);
  });
  if (isWords) return <TextArea {...ties} {...typing} dir="auto" />;
  return <input {...ties} {...typing} type="text" autocomplete="off" />;
}

function Picked({ control, value, names, ties, set }: InputProps) {
  const chosen = String(value ?? control.default ?? "");
  const worded = control.options ?? [];
  const others = names.filter((name) => !worded.some(([value]) => value === name));
  const options = [...worded, ...others.map((name) => [name, name])];
  if (!options.some(([one]) => one === chosen)) options.unshift([chosen, chosen || "Pick one…"]);
  return (
    <select {...ties} value={chosen} onChange={({ currentTarget }) => set(currentTarget.value)}>
      {options.map(([one, label]) => (
        <option key={one} value={one}>
          {label}
        </option>
      ))}
    </select>
  );
}

function PickedList({ control, value, names, ties, set }: InputProps) {
  const chosen = listIn<string>(value);
  const all = [...new Set([...names, ...chosen])];
  const toggle = (name: string) =>
    set(chosen.includes(name) ? chosen.filter((one) => one !== name) : [...chosen, name]);
  return (
    <fieldset id={ties.id} class="build-picks" aria-label={control.label}>
      {all.map((name) => (
        <button
          key={name}
          type="button"
          class="chip"
          aria-pressed={chosen.includes(name)}
          onClick={() => toggle(name)}
        >
          {chosen.includes(name) && <Icon name="check" />}
          {name}
        </button>
      ))}
      {!all.length && <span class="hint">There is nothing to pick yet.</span>}
    </fieldset>
  );
}

export function Input(props: InputProps) {
  const { kind, many } = props.control;
  if (kind === "name" || kind === "option") {
    return many ? <PickedList {...props} /> : <Picked {...props} />;
  }
  return many ? <TypedList {...props} /> : <Typed {...props} />;
}
