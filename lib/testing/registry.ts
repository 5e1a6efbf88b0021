export const record = (fields: object[], name = 'Order') => JSON.stringify({ type: 'record', name, fields })

export const ID_FIELD = { name: 'id', type: 'string' }

/** The same record with more optional fields, so that any two are compatible. */
export const withOptional = (...names: string[]) =>
  record([ID_FIELD, ...names.map((name) => ({ name, type: ['null', 'string'], default: null }))])

/** Calls /registry as curl would. It gives the answer's body, or throws it with the status. */
export function registryClient(url: () => string, token: () => string, headers: Record<string, string> = {}) {
  const call = async (method: string, path: string, body?: unknown) => {
    const response = await fetch(`${url()}/registry${path}`, {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: {
        authorization: `Bearer ${token()}`,
        'content-type': 'application/vnd.schemaregistry.v1+json',
        ...headers,
      },
    })
    const text = await response.text()
    if (!response.ok) throw Object.assign(new Error(), { status: response.status }, JSON.parse(text))
    return /\/schema(\?|$)/.test(path) ? text : JSON.parse(text)
  }
  return {
    get: (path: string) => call('GET', path),
    post: (path: string, body: unknown) => call('POST', path, body),
    put: (path: string, body: unknown) => call('PUT', path, body),
    delete: (path: string) => call('DELETE', path),
    register: async (subject: string, schema: string, rest: object = {}): Promise<number> =>
      (await call('POST', `/subjects/${encodeURIComponent(subject)}/versions`, { schema, ...rest })).id,
  }
}

/** The proposal that a refused call names. */
export async function proposalOf(refused: Promise<unknown>) {
  const error = await refused.then(
    (answer) => new Error(`It was not refused: ${JSON.stringify(answer)}`),
    (thrown) => thrown,
  )
  const id = /\/proposals\/(\d+)/.exec(error.message)?.[1]
  if (!id) throw error
  return Number(id)
}
