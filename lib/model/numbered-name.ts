/** The stem if it is free, or else the first of `stem-2`, `stem-3` and so on that is. */
export function numberedName(stem: string, separator: string, isTaken: (name: string) => boolean): string {
  let name = stem
  for (let number = 2; isTaken(name); number++) name = `${stem}${separator}${number}`
  return name
}
