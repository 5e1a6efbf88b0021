import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { NodeFS } from '@electric-sql/pglite/nodefs'
import { syncPath } from './data-folder'

interface NodeFileSystem {
  realPath(node: unknown): string
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number }
}

/** As shipped, PGlite's file system accepts `fsync` and does nothing. */
class SyncingFs extends NodeFS {
  override async init(...[pglite, options]: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(pglite, options)
    const addFsync = (module: unknown): void => {
      const { NODEFS } = module as { NODEFS: NodeFileSystem }
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        // A directory has no descriptor here.
        if (nfd === undefined) syncPath(NODEFS.realPath(node))
        else fs.fsyncSync(nfd)
        return 0
      }
    }
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } }
  }
}

/** Creates the cluster under another name first, so that a crash cannot leave half of one in its place. */
async function createCluster(path: string): Promise<void> {
  const unfinished = `${path}.new`
  fs.rmSync(unfinished, { recursive: true, force: true })
  await (await PGlite.create(unfinished)).close()
  for (const name of fs.readdirSync(unfinished, { recursive: true, encoding: 'utf8' })) syncPath(join(unfinished, name))
  fs.renameSync(unfinished, path)
  syncPath(dirname(path))
}

export async function openDurablePglite(path: string): Promise<PGlite> {
  if (!fs.existsSync(path)) await createCluster(path)
  const withFsync = PGlite.defaultStartParams.filter((parameter) => parameter !== '-F')
  return PGlite.create({
    fs: new SyncingFs(path),
    // The catalog is read from memory, and the system caches the files, so few buffers are enough.
    startParams: [...withFsync, '-c', 'fsync=on', '-c', 'wal_sync_method=fsync', '-c', 'shared_buffers=16MB'],
  })
}
