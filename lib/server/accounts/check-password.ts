import { LRUCache } from 'lru-cache'
import { LIMITS } from '@/lib/model/limits'
import { logSparingly } from '../log'
import { Turns } from '../turns'
import { TooOften } from './rate'
import { passwordMatches } from './secrets'

interface Guess {
  email: string
  password: string
  /** The id of the user whose session or browser it comes from. */
  knownAs?: string
}

const failures = new LRUCache<string, number>({ max: 100_000, ttl: LIMITS.signInMinutes * 60_000, noUpdateTTL: true })

// A hash takes a core, and one of the four threads on which Node also reads files and looks up names.
const hashing = { ofStrangers: new Turns(1, LIMITS.signInsWaiting), ofUsers: new Turns(1, LIMITS.signInsWaiting) }

/**
 * An address is counted whether or not it has an account, so that a refusal does not tell which do. Guesses from the
 * holder's own browsers are counted apart, so that nobody else can lock them out.
 */
export function checkPassword<Holder extends { id: string; passwordHash: string | null }>(
  { email, password, knownAs }: Guess,
  findHolder: () => Promise<Holder | null>,
): Promise<Holder | undefined> {
  return (knownAs ? hashing.ofUsers : hashing.ofStrangers).run(async () => {
    const holder = await findHolder()
    const key = `${holder && holder.id === knownAs ? 'holder' : 'other'} ${email}`
    const failed = failures.get(key) ?? 0
    if (failed >= LIMITS.signInAttempts) {
      const message = `Too many wrong passwords. Try again in ${LIMITS.signInMinutes} minutes.`
      throw new TooOften(message, Math.ceil(failures.getRemainingTTL(key) / 1000))
    }
    failures.set(key, failed + 1)
    if ((await passwordMatches(password, holder?.passwordHash)) && holder) {
      failures.delete(key)
      return holder
    }
    // What was typed as an address may be a password, so only an account's id is logged.
    logSparingly('warn', 'password.wrong', holder?.id ?? '', { user: holder?.id })
    return undefined
  })
}
