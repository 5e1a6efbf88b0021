import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { createServer, type RequestListener, type Server } from 'node:http'
import { authOptionsOf } from '@/lib/server/accounts/auth-options'
import type { Context } from '@/lib/server/context'
import { logError } from '@/lib/server/log'
import { packagePath } from '@/lib/server/paths'
import { Refusal } from '@/lib/server/refusal'
import { offerBridge, type PortalBridge } from './portal-bridge'

/** Scripts run only with this response's nonce. Monaco and popovers place themselves with inline styles. */
function contentSecurityPolicy(isDev: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString('base64')}'${isDev ? " 'unsafe-eval'" : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ')
}

/** Lets the portal's pages reach the instance. */
export function connectPortal(context: Context, fetch: PortalBridge['fetch']): void {
  offerBridge({
    fetch,
    url: context.url,
    authOptions: authOptionsOf(context),
    signIn: { ssoName: context.config.oidc?.name, isDemo: context.isDemo },
  })
}

/** It needs no instance yet, and so loads while the database opens. */
export async function startPortal(url: string, httpServer: Server): Promise<RequestListener> {
  const dev = process.env.EVSEAL_DEV === '1'
  if (!dev && !existsSync(packagePath('.next/BUILD_ID')))
    throw new Refusal('unavailable', 'The portal is not built. Run "npm run build".')
  Object.assign(process.env, {
    NEXTAUTH_URL: url,
    NEXT_TELEMETRY_DISABLED: '1',
    NODE_ENV: dev ? 'development' : 'production',
  })

  const { default: next } = await import('next')
  // Next takes every request that offers an upgrade, as Java's HTTP client does, and answers none. Only hot reloading needs that.
  const app = next({ dev, dir: packagePath(), httpServer: dev ? httpServer : createServer(), quiet: !dev })
  await app.prepare()
  const handle = app.getRequestHandler()
  return (request, response) => {
    // Next reads the nonce from the request's copy of the header.
    const policy = (request.headers['content-security-policy'] = contentSecurityPolicy(dev))
    request.headers['x-evseal-path'] = request.url
    response.setHeader('content-security-policy', policy)
    handle(request, response).catch((error) => {
      logError('portal', error)
      response.destroy()
    })
  }
}
