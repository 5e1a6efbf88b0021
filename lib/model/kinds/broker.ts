import { z } from 'zod'
import { AUTHENTICATIONS, PROTOCOLS } from '../broker-terms'
import { commonKeys, name } from './common'

export const broker = z.strictObject({
  kind: z.literal('Broker'),
  ...commonKeys,
  protocol: z.enum(PROTOCOLS),
  host: z
    .string()
    .regex(/^[^\s/@]+$/, 'Write a host and port, such as kafka.example.com:9093, with no scheme or credentials.'),
  zone: name.optional().describe('Its network zone.'),
  stage: name.optional().describe('Such as staging. The default is production.'),
  tls: z.boolean().optional(),
  authentication: z.enum(AUTHENTICATIONS).optional(),
  tokenUrl: z.url().optional().describe('For oauth2: where clients get their tokens.'),
})
export type Broker = z.infer<typeof broker>
