import { unstringify } from '@asyncapi/parser'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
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

test('a long number is exact in the download, and a string of its digits in the preview', async () => {
  const text = '{"type": "integer", "maximum": 9223372036854775807, "default": 9007199254740993, "minimum": 1}'
  const { parsed, problems, yaml } = await renderAsyncApi('Channel/orders', {
    catalog: Catalog.of([
      { kind: 'Broker', name: 'main', protocol: 'kafka', host: 'kafka', authentication: 'plain' },
      { kind: 'Schema', name: 'id', format: 'json-schema', text },
      { kind: 'Channel', name: 'orders', broker: 'main', messages: [{ name: 'id', schema: 'id' }] },
    ]),
  })
  expect(problems).toEqual([])
  expect(parse(yaml, { intAsBigInt: true }).components.schemas.id).toEqual(parse(text, { intAsBigInt: true }))
  expect(unstringify(parsed).json().channels.orders.messages.id.payload).toMatchObject({
    minimum: 1,
    maximum: '9223372036854775807',
    default: '9007199254740993',
  })
})
