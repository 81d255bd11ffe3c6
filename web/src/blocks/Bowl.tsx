/** Places for tokens, by row from the bottom of the glass up to the heap above its rim. */
const ROWS = [4, 7, 8, 9, 10, 9, 7, 4];
const PLACES = ROWS.flatMap((length, row) =>
  Array.from({ length }, (_, at) => {
    const offset = at - (length - 1) / 2;
    const jitter = Math.sin(row * 12.9 + at * 78.2);
    return {
      x: 80 + offset * 13 + jitter * 1.5,
      y: 89 - row * 10.5 + jitter * 1.8,
      tilt: Math.round(jitter * 40),
      // The middle of a row is the last of it to go.
      depth: row * 10 + Math.abs(offset),
    };
  }),
).sort((one, other) => one.depth - other.depth);

/** A glass bowl whose heap sinks with `value`. The last few tokens can be counted. */
export function Bowl({ value, max }: { value: number; max: number | undefined }) {
  const share = value / Math.max(max ?? PLACES.length, value, 1);
  const drawn = value <= 3 ? value : Math.max(4, Math.round(share * PLACES.length));
  return (
    <svg class="bowl" viewBox="0 0 160 108" aria-hidden="true">
      <path class="glass" d="M6 38c0 34 22 60 54 60h40c32 0 54-26 54-60z" />
      {PLACES.map(({ x, y, tilt }, at) => (
        <g key={at} class={at < drawn ? "coin" : "coin spent"}>
          <g transform={`translate(${x} ${y}) rotate(${tilt})`}>
            <ellipse rx="7.5" ry="6.3" />
            <ellipse rx="4.2" ry="3.3" />
          </g>
        </g>
      ))}
      <path class="rim" d="M2 38h156M6 38c0 34 22 60 54 60h40c32 0 54-26 54-60M54 104h52" />
      <path class="shine" d="M16 48c2 14 9 26 19 33" />
    </svg>
  );
}
