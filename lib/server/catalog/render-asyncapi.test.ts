import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { renderAsyncApi } from './render-asyncapi'

const render = (scheme) =>
  renderAsyncApi('Channel/orders', {
    catalog: Catalog.of([
      {
        kind: 'Broker',
        name: 'main',
        protocol: 'kafka',
        host: 'kafka',
        authentication: 'api-key',
        securitySchemes: [scheme],
      },
      { kind: 'Channel', name: 'orders', broker: 'main' },
    ]),
  })

test('each document is held to the specification, whatever came before it', async () => {
  for (const [place, isValid] of [
    ['user', true],
    ['pocket', false],
    ['password', true],
  ]) {
    const { parsed, problems } = await render({ type: 'apiKey', in: place })
    expect([parsed !== undefined, problems.length === 0]).toEqual([isValid, isValid])
  }
})
