import { createHash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import type { Request, Wire } from '../kafka/wire'

const FILE = join(import.meta.dirname, 'replies.json')

const keyOf = (scene: string, { key, version, body }: Request) =>
  `${scene} ${key}v${version} ${createHash('sha256').update(body).digest('hex').slice(0, 12)}`

/** A real broker's replies, byte for byte, under the digest of each request. A scene is one state of the cluster. */
export class Recording {
  private constructor(private readonly replies: Record<string, string>) {}

  static empty = () => new Recording({})
  static load = () => new Recording(JSON.parse(readFileSync(FILE, 'utf8')))

  save() {
    writeFileSync(FILE, `${JSON.stringify(this.replies, Object.keys(this.replies).sort(), 2)}\n`)
  }

  listeningTo(scene: string, wire: Wire): Wire {
    return {
      close: () => wire.close(),
      send: async (address, request) => {
        const reply = await wire.send(address, request)
        this.replies[keyOf(scene, request)] = gzipSync(reply).toString('base64')
        return reply
      },
    }
  }

  /** It opens no socket. */
  playing(scene: string): Wire {
    return {
      close: () => undefined,
      send: async (_, request) => {
        const reply = this.replies[keyOf(scene, request)]
        if (reply) return gunzipSync(Buffer.from(reply, 'base64'))
        throw new Error(
          `No reply was recorded for "${keyOf(scene, request)}". Record again, as docs/developing.md says.`,
        )
      },
    }
  }
}
