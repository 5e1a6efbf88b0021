import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** Debian puts servers in sbin, which a user's path leaves out. */
export function findProgram(name: string) {
  return [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find(existsSync)
}

/** Ends the title of a test that is skipped for want of a privilege, which nothing that CI installs would give. */
export const BEYOND_THIS_MACHINE = '(beyond this machine)'
