const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/**
 * Gives `now`, in which each part that equals the same part of `before` is replaced by that part.
 * A section is sent whole, so this is how whatever draws a block can tell that it has not changed.
 */
export function keepingUnchanged<Value>(before: unknown, now: Value): Value {
  if (!isObject(before) || !isObject(now) || Array.isArray(before) !== Array.isArray(now))
    return now;
  const parts: Record<string, unknown> = now;
  const keys = Object.keys(parts);
  let isSame = keys.length === Object.keys(before).length;
  for (const key of keys) {
    parts[key] = keepingUnchanged(before[key], parts[key]);
    isSame &&= parts[key] === before[key];
  }
  return isSame ? (before as Value) : now;
}
