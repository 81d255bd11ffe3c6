import { warn } from "../ui/Notices";
import { saveFile } from "../ui/saving";
import { useFilePicker } from "../ui/useFilePicker";

const LARGEST = 2_000_000;

interface Props {
  name: string;
  /** The text to save. With none, the button opens a file instead. */
  saved: string | undefined;
  set(text: string): void;
}

function save(name: string, text: string) {
  saveFile(name, new Blob([text], { type: "application/octet-stream" }));
}

/** Saves a text field as a file, or fills it from one. */
export function FileButton({ name, saved, set }: Props) {
  const picker = useFilePicker(([file]) => open(file));
  const open = async (file: File | undefined) => {
    if (!file) return;
    if (file.size > LARGEST) return warn("That file is too large.");
    try {
      set(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
    } catch {
      warn("That file is not UTF-8 text. Save it as UTF-8, and open it again.");
    }
  };
  return (
    <div class="buttons">
      <button
        type="button"
        class="button accented"
        onClick={() => (saved ? save(name, saved) : picker.open())}
      >
        {saved ? `Download ${name}` : "Open a file"}
      </button>
      {picker.input}
    </div>
  );
}
