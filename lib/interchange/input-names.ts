const EXTENSIONS = /\.(ya?ml|json|avsc|proto|properties)$/i

/** Whether something found in a folder is worth reading. Hidden entries and installed packages are passed over. */
export function isCatalogInput(name: string, isFolder = false): boolean {
  return !name.startsWith('.') && (isFolder ? name !== 'node_modules' : EXTENSIONS.test(name))
}
