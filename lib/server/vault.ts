import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Config } from './config'
import { prepareFolder, syncPath } from './database/data-folder'
import { Refusal } from './refusal'

/** Keeps signing keys and credentials from whoever can read the database alone. */
export class Vault {
  constructor(private readonly secret: string) {}

  /** A key for one purpose, which tells nothing of the others. */
  keyFor(purpose: 'sealing' | 'sessions'): Buffer {
    return Buffer.from(hkdfSync('sha256', this.secret, 'evseal', purpose, 32))
  }

  seal(text: string): string {
    const nonce = randomBytes(12)
    const cipher = createCipheriv('aes-256-gcm', this.keyFor('sealing'), nonce)
    const sealed = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()])
    return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString('base64url')
  }

  unseal(sealed: string): string {
    const bytes = Buffer.from(sealed, 'base64url')
    const decipher = createDecipheriv('aes-256-gcm', this.keyFor('sealing'), bytes.subarray(0, 12))
    decipher.setAuthTag(bytes.subarray(12, 28))
    try {
      return decipher.update(bytes.subarray(28), undefined, 'utf8') + decipher.final('utf8')
    } catch {
      const message =
        'This database was set up under another secret. Set EVSEAL_SECRET to that one, or leave it unset and put the file "secret" back in the data folder.'
      throw new Refusal('unavailable', message)
    }
  }
}

/** The secret in the data folder, made at the first start. */
function folderSecret(folder: string): string {
  const path = join(folder, 'secret')
  if (!existsSync(path)) {
    prepareFolder(folder)
    writeFileSync(`${path}.new`, randomBytes(32).toString('base64url'), { mode: 0o600, flush: true })
    renameSync(`${path}.new`, path)
    syncPath(folder)
  }
  return readFileSync(path, 'utf8').trim()
}

export function openVault({ secret }: Config, folder: string): Vault {
  return new Vault(secret ?? folderSecret(folder))
}
