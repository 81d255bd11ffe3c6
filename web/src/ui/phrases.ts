/** Small pieces of English that many pages need. */

/** "Ada, Kit and Sam". `Intl.ListFormat` would load its data in the middle of a tap. */
export const listed = (words: string[]) =>
  words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} and ${words.at(-1)}`;

/** "1 page", or "1,200 pages". */
export const counted = (count: number, one: string) =>
  `${count.toLocaleString("en")} ${one}${count === 1 ? "" : "s"}`;

/** The day of a time in seconds since 1970, as this device writes dates. */
export const dayOf = (seconds: number) =>
  new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });

export const dayAndTimeOf = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
