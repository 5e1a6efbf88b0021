import * as z from 'zod'
import { EXPORT_FORMS } from '@/lib/model/export-forms'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { inputFile } from '../views/inputs'

export const exportCatalog = defineUseCase({
  summary: 'The catalog as files',
  permission: 'read',
  input: z.strictObject({ as: z.enum(EXPORT_FORMS).default('catalog') }),
  output: z.object({ files: z.array(inputFile), findings }),
  run: ({ as }, { engine }) => engine.run('writeExport', as),
})
