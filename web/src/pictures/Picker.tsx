import { useFilePicker } from "../ui/useFilePicker";
import "./choosing.css";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { useTable } from "../table/table";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import { hasMouse } from "../ui/viewport";
import { Picture } from "./Picture";
import { upload } from "./uploading";
import { useFiles } from "./useFiles";

/** The answer that stands for having no picture. */
export const NO_PICTURE = "none";
const FILE_KINDS = "image/jpeg,image/png,image/webp,image/gif,image/heic,.heic";
const FIRST_SHOWN = 8;

interface AddProps {
  file?: File | undefined;
  onAdded(id: string): unknown;
}

/** Takes a new picture by drop, paste, file or camera, anywhere in its dialog or on its page. */
export function AddPicture({ file, onAdded }: AddProps) {
  const table = useTable();
  const box = useRef<HTMLDivElement>(null);
  const picker = useFilePicker(([file]) => send(file), { accept: FILE_KINDS });
  const [sent, setSent] = useState<number>();
  const [problem, setProblem] = useState("");
  async function send(file: File | undefined) {
    if (!file) return;
    setProblem("");
    setSent(0);
    await upload(table, file, setSent)
      // Someone who closed the dialog meanwhile no longer wants it used.
      .then((id) => box.current && onAdded(id))
      .catch(({ message }) => setProblem(message));
    setSent(undefined);
  }
  function browse(withCamera: boolean) {
    if (withCamera) picker.element.current?.setAttribute("capture", "environment");
    else picker.element.current?.removeAttribute("capture");
    picker.open();
  }
  useFiles(() => box.current?.closest("dialog") ?? document.body, send);
  useEffect(() => void send(file), [file]);
  return (
    <>
      <div ref={box} class="picture-drop">
        <button type="button" class="button accented" onClick={() => browse(false)}>
          <Icon name="picture" />
          Add a picture
        </button>
        {!hasMouse() && (
          <button type="button" class="button" onClick={() => browse(true)}>
            Camera
          </button>
        )}
        <p class="hint" role="status">
          {sent === undefined
            ? hasMouse() && "Or drop or paste one here."
            : sent < 1
              ? "Sending the picture…"
              : "Getting it ready…"}
        </p>
        {sent !== undefined && <progress aria-label="Sent" value={sent} />}
        {picker.input}
      </div>
      <Problem>{problem}</Problem>
    </>
  );
}

interface Props {
  options: { value: string; label: string }[];
  value: string | undefined;
  file?: File | undefined;
  onPick(id: string): unknown;
}

/** Adds a new picture, or picks one that is at the table already. */
export function Picker({ options, value, file, onPick }: Props) {
  const name = useId();
  const [all, setAll] = useState(false);
  const shown = options.filter(
    (one, at) => all || at < FIRST_SHOWN - 1 || [value, NO_PICTURE].includes(one.value),
  );
  return (
    <div class="stack">
      <AddPicture file={file} onAdded={onPick} />
      {options.length > 0 && (
        <div class="picture-options" role="radiogroup" aria-label="Pictures at this table">
          {shown.map((one) => (
            <label key={one.value} class="picture-option">
              <input
                type="radio"
                name={name}
                aria-label={one.value === NO_PICTURE ? `None: ${one.label}` : one.label}
                checked={one.value === value}
                onChange={() => onPick(one.value)}
              />
              {one.value === NO_PICTURE ? (
                <span class="picture no-picture">
                  <Icon name="close" />
                </span>
              ) : (
                <Picture id={one.value} alt={one.label} cover still />
              )}
              <span dir="auto">{one.value === NO_PICTURE ? "None" : one.label}</span>
            </label>
          ))}
        </div>
      )}
      {shown.length < options.length && (
        <button type="button" class="link" onClick={() => setAll(true)}>
          {options.length - shown.length} more…
        </button>
      )}
    </div>
  );
}
