import * as http from 'node:http'
import * as https from 'node:https'
import type { Access, Credentials } from '@/lib/interchange/registry/access'
import { type ClientOptions, type Fetch, RegistryClient } from '@/lib/interchange/registry/client'
import { LIMITS } from '@/lib/model/limits'

const SILENT_SECONDS = 30

/** Node's `fetch` takes no client certificate, and costs several times as much for each request. */
function fetchThrough(agent: http.Agent): Fetch {
  return (url, { method, headers, body, signal }) =>
    new Promise((resolve, reject) => {
      const options = { agent, method, headers, signal, timeout: SILENT_SECONDS * 1000 }
      const request = (agent instanceof https.Agent ? https : http).request(url, options, (response) => {
        let text = ''
        response.setEncoding('utf8').on('error', reject)
        response.on('data', (chunk: string) => {
          if ((text += chunk).length > LIMITS.registryAnswerLength) request.destroy(new Error('its answer is too long'))
        })
        response.on('end', () =>
          resolve({
            status: response.statusCode ?? 0,
            headers: { get: (name) => response.headers[name]?.toString() ?? null },
            text: () => Promise.resolve(text),
          }),
        )
      })
      request.on('timeout', () => request.destroy(new Error(`it was silent for ${SILENT_SECONDS} s`)))
      request.on('error', reject).end(body)
    })
}

function agentFor(url: string, { certificate: cert, key, authority: ca }: Credentials): http.Agent {
  return url.startsWith('https:')
    ? new https.Agent({ keepAlive: true, cert, key, ca })
    : new http.Agent({ keepAlive: true })
}

export type Patience = Pick<ClientOptions, 'attempts' | 'signal'>

export async function withRegistry<Result>(
  access: Access,
  patience: Patience,
  use: (client: RegistryClient) => Promise<Result>,
): Promise<Result> {
  const agent = agentFor(access.url, access.credentials)
  try {
    return await use(new RegistryClient({ ...access, ...patience, fetch: fetchThrough(agent) }))
  } finally {
    agent.destroy()
  }
}
