import * as z from 'zod'
import { AUTHENTICATIONS, PROTOCOLS } from '../broker-terms'
import { commonKeys, name } from './common'

export const broker = z.strictObject({
  kind: z.literal('Broker'),
  ...commonKeys,
  protocol: z.enum(PROTOCOLS),
  host: z
    .string()
    .regex(/^[^\s/@]+$/, 'Write a host and port, such as kafka.example.com:9093, with no scheme or credentials.'),
  path: z.string().optional().describe('What follows the host in its address, such as /ws.'),
  protocolName: z.string().optional().describe('What runs on top of the protocol, such as mercure or sqs.'),
  zone: name.optional().describe('Its network zone.'),
  stage: name.optional().describe('Such as staging. The default is production.'),
  tls: z.boolean().optional(),
  authentication: z.enum([...AUTHENTICATIONS, 'api-key', 'bearer', 'encryption-key']).optional(),
  tokenUrl: z.url().optional().describe('For oauth2: where clients get their tokens.'),
  securitySchemes: z
    .array(z.record(z.string(), z.json()))
    .optional()
    .describe("AsyncAPI's security schemes, where they say more than authentication. Each is an alternative."),
})
export type Broker = z.infer<typeof broker>
