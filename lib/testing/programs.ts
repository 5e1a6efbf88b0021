import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** Debian puts servers in sbin, which a user's path leaves out. */
export function findProgram(name: string) {
  return [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find(existsSync)
}
