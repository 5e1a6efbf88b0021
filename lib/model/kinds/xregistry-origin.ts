import { z } from 'zod'

export const xregistryOrigin = z.record(z.string(), z.json()).describe('Where in an xRegistry manifest it came from.')
