/** Forward slashes, with `.` and `..` worked out. A path that climbs above its start keeps its leading `..`. */
export function normalizePath(path: string): string {
  const segments: string[] = []
  for (const segment of path.normalize().split(/[\\/]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop()
    else if (segment !== '' && segment !== '.') segments.push(segment)
  }
  return (path.startsWith('/') ? '/' : '') + segments.join('/')
}

/** The path that `relative` means when it is written in the file `from`. */
export function resolvePath(from: string, relative: string): string {
  return normalizePath(relative.startsWith('/') ? relative : `${from}/../${relative}`)
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

/** In lower case, without its dot. */
export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1]?.toLowerCase() ?? ''
}

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i

/** Hands out paths that every disk accepts, no two of which a case-insensitive disk takes for one. */
export class PathAllocator {
  private readonly attempts = new Map<string, number>()

  /** `folder` is empty or ends in a slash. Both it and `ending` are the caller's own, safe text. */
  allocate(folder: string, name: string, ending: string): string {
    // A file's name holds 255 bytes, and a character takes up to four.
    const characters = [...name.normalize().replace(/[<>:"/\\|?*~\p{C}]+/gu, '_')]
    const isAscii = characters.every((character) => character <= '~')
    const stem = characters
      .slice(0, isAscii ? 200 : 55)
      .join('')
      .replace(/^[. -]|[. ]$|^$/g, '_')
      .replace(WINDOWS_DEVICE, '$1_')
    const identity = `${folder}${stem}${ending}`.normalize('NFKD').toLowerCase().toUpperCase()
    const attempt = (this.attempts.get(identity) ?? 0) + 1
    this.attempts.set(identity, attempt)
    return `${folder}${stem}${attempt > 1 ? `~${attempt}` : ''}${ending}`
  }
}
