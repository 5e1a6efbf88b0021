import { randomBytes } from 'node:crypto'
import { type Storage, transact } from '../ledger/transact'
import { found } from '../refusal'
import { recordRights } from './record-rights'
import { hashPassword } from './secrets'

/** No route leads here: an admin who could do this could sign as anyone. It takes the database and the secret. */
export async function resetPassword(storage: Storage, email: string): Promise<string> {
  const password = randomBytes(18).toString('base64url')
  const passwordHash = await hashPassword(password)
  await transact(storage, null, async (write) => {
    const { tx } = write
    const { id } = found(await tx.user.findUnique({ where: { email: email.toLowerCase() } }), `account for ${email}`)
    await tx.session.deleteMany({ where: { userId: id } })
    recordRights(
      write,
      'user.changed',
      await tx.user.update({ where: { id }, data: { passwordHash, disabled: false } }),
    )
  })
  return password
}
