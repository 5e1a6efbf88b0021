import * as z from 'zod'
import { diffFields } from '@/lib/formats/field-changes'
import { taggedFieldsOf } from '@/lib/formats/tagged-fields'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { fieldChange } from '../views/engine'
import { rowNumber, text } from '../views/inputs'

const side = z.object({ version: z.int(), text: z.string() })

export const getSchemaDiff = defineUseCase({
  summary: 'What differs between any two versions of a schema',
  permission: 'read',
  input: z.strictObject({
    name: text,
    from: rowNumber.optional().describe('The default is the one before `to`.'),
    to: rowNumber.optional().describe('The default is the latest.'),
  }),
  output: z.object({ versions: z.array(z.int()), from: side, to: side, fields: z.array(fieldChange) }),
  run({ name, ...wanted }, { snapshot: { catalog } }) {
    const schema = found(catalog.get('Schema', name), `Schema named "${name}"`)
    const versions = catalog.versionsOf(name)
    const numbered = (number: number | undefined): SchemaVersion =>
      found(
        versions.findLast(({ version }) => number === undefined || version === number),
        `version ${number} of ${name}`,
      )
    const to = numbered(wanted.to)
    const from = wanted.from === undefined ? (versions[versions.indexOf(to) - 1] ?? to) : numbered(wanted.from)
    return {
      versions: versions.map(({ version }) => version),
      from: { version: from.version, text: from.text },
      to: { version: to.version, text: to.text },
      fields: diffFields(taggedFieldsOf(catalog, schema, from.version), taggedFieldsOf(catalog, schema, to.version)),
    }
  },
})
