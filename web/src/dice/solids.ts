/** Each die seen from above, in a box of 48 by 48. */

export interface Solid {
  outline: string;
  /** Facets that catch the light, and facets in shadow. */
  lit: string;
  shaded: string;
  /** Where the number's centre is, and how tall it is. */
  middle: number;
  type: number;
  /** Where the usual notches would touch its spots or signs. */
  notches?: string;
}

const CUBE: Solid = {
  outline: "M12 5h24q7 0 7 7v24q0 7-7 7H12q-7 0-7-7V12q0-7 7-7z",
  lit: "M5 30V12q0-7 7-7h24q4 0 5.8 2.5H13Q7.5 7.5 7.5 13z",
  shaded: "M43 14v22q0 7-7 7H12q-5 0-6.4-3.5H35q5.5 0 5.5-5.5z",
  middle: 24,
  type: 20,
  notches: "M0 0h22L0 22zM48 48H26l22-22z",
};

const SOLIDS: Record<number, Solid> = {
  0: CUBE,
  4: {
    outline: "M24 3l22.5 39h-45z",
    lit: "M24 3v7L7.5 38.5l-6 3.5z",
    shaded: "M24 3l22.5 39h-45l6-3.5h33L24 10z",
    middle: 29,
    type: 17,
  },
  6: CUBE,
  8: {
    outline: "M24 1l22 23-22 23L2 24z",
    lit: "M24 1L10 33l-8-9z",
    shaded: "M24 1l22 23-22 23-14-14h28z",
    middle: 23,
    type: 19,
  },
  10: {
    outline: "M24 2l21 18v10L24 46 3 30V20z",
    lit: "M24 2L11 29l-8 1V20z",
    shaded: "M24 2l21 18v10L24 46 3 30l8-1 13 9 13-9z",
    middle: 24,
    type: 18,
  },
  12: {
    outline: "M24 2l12.9 4.2 8 11v13.6l-8 11L24 46l-12.9-4.2-8-11V17.2l8-11z",
    lit: "M24 2v6.5L9.3 19.2l5.6 17.3-3.8 5.3-8-11V17.2l8-11z",
    shaded: "M44.9 17.2v13.6l-8 11L24 46l-12.9-4.2 3.8-5.3h18.2l5.6-17.3z",
    middle: 24.5,
    type: 18,
  },
  20: {
    outline: "M24 1l20 11.5v23L24 47 4 35.5v-23z",
    lit: "M24 1v8L10 33l-6-20.5zM24 9l20 3.5L24 1z",
    shaded: "M44 12.5v23L24 47 4 35.5 10 33h28zM38 33l6 2.5L24 47z",
    middle: 25,
    type: 16,
  },
};

const BALL: Solid = {
  outline: "M24 2.5a21.5 21.5 0 1 1 0 43 21.5 21.5 0 0 1 0-43z",
  lit: "M24 2.5v6l-11 4.5-4.5 11h-6A21.5 21.5 0 0 1 24 2.5z",
  shaded: "M45.5 24a21.5 21.5 0 0 1-36.7 15.2L13 35l11 4.5L35 35l4.5-11z",
  middle: 24,
  type: 18,
};

export const solidOf = (size: number) => SOLIDS[size] ?? BALL;

/** The spots on each face of a d6, as places on a grid of three by three. */
const SPOTS = ["4", "26", "246", "0268", "02468", "023568"];

export function spots(face: number) {
  return [...(SPOTS[face - 1] ?? "")]
    .map(Number)
    .map((place) => `M${16 + (place % 3) * 8} ${16 + Math.floor(place / 3) * 8}h0`)
    .join("");
}
