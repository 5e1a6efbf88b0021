import { isSame } from '@/lib/model/digest'
import type { OidcConfig } from '../config'
import type { Context } from '../context'
import { transact } from '../ledger/transact'
import { createUser, gains, recordRights } from './record-rights'

/** Finds or creates the user that an identity provider vouches for. Absent where they may not sign in. */
export async function admitOidcUser(
  context: Context,
  oidc: OidcConfig,
  claims: Record<string, unknown>,
): Promise<string | undefined> {
  // Team membership and commit authorship go by email, so an address that anyone could have typed will not do.
  if (typeof claims.email !== 'string' || String(claims.email_verified) === 'false') return undefined
  const email = claims.email.toLowerCase()
  const oidcSubject = `${oidc.issuer} ${String(claims.sub)}`
  const groups = [claims[oidc.groupsClaim]]
    .flat()
    .filter((group) => typeof group === 'string')
    .sort()
  const groupRoles = [...new Set(oidc.groupRoles.filter(([group]) => groups.includes(group)).map(([, role]) => role))]
  const name = typeof claims.name === 'string' && claims.name.trim() ? claims.name.trim() : email

  return transact(context, null, async (write) => {
    const { tx, at } = write
    const bySubject = await tx.user.findUnique({ where: { oidcSubject } })
    const byEmail = await tx.user.findUnique({ where: { email } })
    const mayLink = byEmail?.oidcSubject === null && String(claims.email_verified) === 'true'
    if (byEmail && byEmail.id !== bySubject?.id && (bySubject || !mayLink)) return undefined

    const known = bySubject ?? byEmail
    const data = { oidcSubject, email, name, groups, groupRoles }
    if (!known) return (await createUser(write, { ...data, kind: 'person', roles: ['viewer'] })).id
    if (known.disabled) return undefined
    const rightsGrantedAt = gains(known.groups, groups) || known.email !== email ? at : undefined
    const user = await tx.user.update({ where: { id: known.id }, data: { ...data, rightsGrantedAt } })
    if (!isSame([known.groups, known.groupRoles], [groups, groupRoles])) recordRights(write, 'user.changed', user)
    return user.id
  })
}
