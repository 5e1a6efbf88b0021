import { resolve } from 'node:path'

/** A path within the evseal package. This file, and every bundle that holds it, lies two folders down. */
export function packagePath(...segments: string[]): string {
  return resolve(import.meta.dirname, '../..', ...segments)
}
