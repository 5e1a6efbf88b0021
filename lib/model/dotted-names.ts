/** `a.b` of `a.b.c`: a type's namespace, or the path of the field that holds another. Empty where there is no dot. */
export function outerName(dotted: string): string {
  return dotted.slice(0, Math.max(dotted.lastIndexOf('.'), 0))
}
