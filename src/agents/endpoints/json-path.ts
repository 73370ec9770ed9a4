/** The value at a path such as `choices[0].message.content`. A negative index counts from the end. */
export function valueAt(root: unknown, path: string): unknown {
  const keys = path.replace(/^\$(?!\w)/, '').match(/[^.[\]'"]+/g) ?? [];
  return keys.reduce<unknown>((value, key) => {
    if (Array.isArray(value)) return /^-?\d+$/.test(key) ? value.at(Number(key)) : undefined;
    return typeof value === 'object' && value !== null && Object.hasOwn(value, key)
      ? Reflect.get(value, key)
      : undefined;
  }, root);
}
