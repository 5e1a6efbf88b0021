import * as z from 'zod'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { inputFile } from '../views/inputs'

export const exportCatalog = defineUseCase({
  summary: 'The catalog as files',
  permission: 'read',
  input: z.strictObject({ as: z.enum(['catalog', 'asyncapi', 'xregistry']).default('catalog') }),
  output: z.object({ files: z.array(inputFile), findings }),
  run: ({ as }, { engine }) => engine.run('writeExport', as),
})
