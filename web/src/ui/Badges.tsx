import type { Badge } from "../wire/shapes";

export function Badges({ badges }: { badges: Badge[] | undefined }) {
  return (
    <>
      {badges?.map(({ text, mood }) => (
        <span key={text} class="badge" data-mood={mood}>
          {text}
        </span>
      ))}
    </>
  );
}

const graphemes = /\P{M}\p{M}*/u;

/** A disc with a name's first letter, in a colour that follows from `seed`. */
export function Monogram({ name, seed = name }: { name: string; seed?: string }) {
  const hue = [...seed].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0) * 47) % 360, 0);
  const letter = (/[\p{L}\p{N}]\p{M}*/u.exec(name) ?? graphemes.exec(name))?.[0] ?? "";
  return <span class="monogram" style={{ "--hue": hue }} data-letter={letter} aria-hidden="true" />;
}
