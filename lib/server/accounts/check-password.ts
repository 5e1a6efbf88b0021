import { LRUCache } from 'lru-cache'
import { LIMITS } from '@/lib/model/limits'
import { logSparingly } from '../log'
import { Refusal } from '../refusal'
import { Turns } from '../turns'
import { passwordMatches } from './secrets'

export class TooManyAttempts extends Refusal {
  constructor() {
    super('busy', `Too many wrong passwords. Try again in ${LIMITS.signInMinutes} minutes.`)
  }
}

const failures = new LRUCache<string, number>({ max: 100_000, ttl: LIMITS.signInMinutes * 60_000, noUpdateTTL: true })

// A hash takes a core, and one of the four threads on which Node also reads files and looks up names.
const hashing = new Turns(1, LIMITS.signInsWaiting)

/** An address is counted whether or not it has an account, so that a refusal does not tell which do. */
export function checkPassword<Holder extends { id: string; passwordHash: string | null }>(
  email: string,
  password: string,
  findHolder: () => Promise<Holder | null>,
): Promise<Holder | undefined> {
  return hashing.run(async () => {
    const failed = failures.get(email) ?? 0
    if (failed >= LIMITS.signInAttempts) throw new TooManyAttempts()
    const holder = await findHolder()
    if ((await passwordMatches(password, holder?.passwordHash)) && holder) {
      failures.delete(email)
      return holder
    }
    failures.set(email, failed + 1)
    // What was typed as an address may be a password, so only an account's id is logged.
    logSparingly('warn', 'password.wrong', holder?.id ?? '', { user: holder?.id })
    return undefined
  })
}
