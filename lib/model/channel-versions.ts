const VERSION = /([._-]v)(\d{1,3})(?=$|[._-])/i

/** For `orders.v3`: `orders.v2`, `orders.v1`, `orders`. */
export function earlierNames(name: string): string[] {
  const version = Number(VERSION.exec(name)?.[2] ?? 0)
  if (version < 2) return []
  const numbered = Array.from({ length: version - 1 }, (_, age) => name.replace(VERSION, `$1${version - 1 - age}`))
  return [...numbered, name.replace(VERSION, '')]
}

/** `orders.v1` becomes `orders.v2`. A name with no version counts as the first. */
export function nextVersionName(name: string): string {
  const next = name.replace(VERSION, (_, mark: string, version: string) => `${mark}${Number(version) + 1}`)
  return next === name ? `${name}.v2` : next
}
