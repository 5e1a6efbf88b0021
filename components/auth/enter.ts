import { signIn } from 'next-auth/react'

const REASONS: Record<string, string> = {
  CredentialsSignin: 'That email and password do not match an account.',
  TooManyAttempts: 'Too many wrong passwords. Try again in five minutes.',
  Busy: 'Too many people are signing in. Try again in a moment.',
  AccessDenied:
    'Your identity provider signed you in, but that account is disabled here, or its email is unverified or taken. Ask an admin.',
  Unavailable: 'The database does not answer. Try again in a moment.',
}

export function reasonFor(code: string): string {
  return (Object.hasOwn(REASONS, code) && REASONS[code]) || "Signing in did not work. The server's log has the cause."
}

/** A path on this site, whatever the address asked for. */
export function localPath(next = '/'): string {
  const { origin } = window.location
  const url = URL.canParse(next, origin) ? new URL(next, origin) : undefined
  return url?.origin === origin ? url.href : '/'
}

/** Signs in and loads the next page anew, so that nothing of an earlier user stays in memory. */
export async function enter(provider: 'password' | 'demo', form: Record<string, string>, next?: string): Promise<void> {
  const result = await signIn(provider, { ...form, redirect: false, callbackUrl: '/' })
  if (!result || result.error) throw new Error(reasonFor(result?.error ?? ''))
  window.location.assign(localPath(next))
}
