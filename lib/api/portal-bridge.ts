import type { AuthOptions } from 'next-auth'

/** All that the portal gets of the server. Its pages read through the API as any client does, only without a socket. */
export interface PortalBridge {
  fetch(request: Request): Response | Promise<Response>
  /** Where users reach the instance. */
  url: string
  authOptions: AuthOptions
  signIn: { ssoName?: string; isDemo: boolean }
}

// Next bundles its own copy of this module, so the two meet on the global object.
const BRIDGE = Symbol.for('evseal.portal')
const shared = globalThis as { [BRIDGE]?: PortalBridge }

export function offerBridge(bridge: PortalBridge): void {
  shared[BRIDGE] = bridge
}

export function portalBridge(): PortalBridge {
  if (!shared[BRIDGE]) throw new Error('The portal runs inside "evseal serve".')
  return shared[BRIDGE]
}
