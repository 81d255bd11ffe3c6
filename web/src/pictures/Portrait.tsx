import { useTable } from "../table/table";
import type { PictureBlock } from "../wire/types";
import type { Person } from "./defaultLook";
import { pictureFor } from "./inView";
import { lookOf, peopleOf } from "./looks";
import { usePicture } from "./usePicture";

/** Gives the address of someone's portrait, cut square, once it has come. */
export function usePortrait(who: string, given?: PictureBlock) {
  const table = useTable();
  const block = given ?? pictureFor(table, "portrait", who);
  return { block, src: usePicture(block?.picture, "token", block?.crop).src };
}

/** Someone's emblem on their colour. Their name is always beside it, so it is not read out. */
export function EmblemTile({ who, name, given }: { who: string; name: string; given?: Person }) {
  const { colour, src } = lookOf(useTable(), who, name, given);
  return (
    <span class="monogram emblem-tile" style={{ "--look": colour }} aria-hidden="true">
      {src && <img src={src} alt="" loading="lazy" draggable={false} />}
    </span>
  );
}

interface Props {
  who: string;
  name: string;
  /** Their portrait, for someone who has no panel in this view. */
  block?: PictureBlock | undefined;
  /** Draws nothing if `who` has neither a sheet nor a chosen look in this view. */
  optional?: boolean;
}

/** Someone's picture, or else their emblem. It is 2.25em square, so `font-size` sizes it. */
export function Portrait({ who, name, block: given, optional }: Props) {
  const table = useTable();
  const { block, src } = usePortrait(who, given);
  if (!block && optional && !peopleOf(table)[who]) return null;
  if (!block) return <EmblemTile who={who} name={name} />;
  return (
    <span class="monogram portrait">
      {src && <img src={src} alt={block.label} draggable={false} />}
    </span>
  );
}
