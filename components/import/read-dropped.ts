import { isCatalogInput } from '@/lib/interchange/input-names'
import type { InputFile } from '@/lib/model/catalog-input'
import { LIMITS } from '@/lib/model/limits'

/** One byte past the limit is all that it takes for the server to refuse a file by name, with the rest still loading. */
async function read(path: string, file: File): Promise<InputFile> {
  return { path, text: await file.slice(0, LIMITS.fileSize + 4).text() }
}

async function readEntry(entry: FileSystemEntry): Promise<InputFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    return [await read(entry.fullPath.slice(1), file)]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const files: InputFile[] = []
  // A folder is listed in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return files
    files.push(
      ...(
        await Promise.all(batch.filter(({ name, isDirectory }) => isCatalogInput(name, isDirectory)).map(readEntry))
      ).flat(),
    )
  }
}

export async function readDropped({ items, files }: DataTransfer): Promise<InputFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null)
  return entries.length > 0 ? (await Promise.all(entries.map(readEntry))).flat() : readChosen(files)
}

export function readChosen(files: FileList): Promise<InputFile[]> {
  const isWanted = ({ webkitRelativePath: path }: File): boolean =>
    path
      .split('/')
      .slice(1)
      .every((name, index, all) => isCatalogInput(name, index < all.length - 1))
  return Promise.all([...files].filter(isWanted).map((file) => read(file.webkitRelativePath || file.name, file)))
}
