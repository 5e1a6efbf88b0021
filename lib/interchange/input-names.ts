import { extensionOf } from './paths'

/** Those of files that are resources, manifests, documents or schemas. */
export const READ_EXTENSIONS = new Set('yaml yml json xreg cereg avsc proto jstruct jsonschema'.split(' '))

/** Whether something found in a folder is worth reading. Hidden entries and installed packages are passed over. */
export function isCatalogInput(name: string, isFolder = false): boolean {
  if (name.startsWith('.')) return false
  return isFolder ? name !== 'node_modules' : READ_EXTENSIONS.has(extensionOf(name)) || /\.properties$/i.test(name)
}
