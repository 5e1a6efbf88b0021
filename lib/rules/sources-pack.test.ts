import { describe, expect, test } from 'vitest'
import { orders } from '@/lib/testing/orders'
import { rivers, sampleOf } from '@/lib/testing/rivers'
import { assessOn, published, testFindings } from './testing/rule-tester'

const { row, source, event, schema, twin, channel, all } = rivers(orders().channel.owner)

/** The whole source as a new proposal, with some resources replaced or added. */
const proposing = (...changed) => [
  ...new Map([...all, ...changed].map((one) => [`${one.kind}/${one.name}`, one])).values(),
]
const listing = (...rows) => ({ ...source, hitList: { ...source.hitList, rows } })
const withRow = (changes) => proposing(listing({ ...row, ...changes }))
const withOther = (other) =>
  proposing(listing(row, { id: 'GET /other', transport: 'rest', samples: [sampleOf(1)], ...other }))
const rewritten = (resource, edit) => {
  const document = JSON.parse(resource.text)
  edit(document)
  return { ...resource, text: JSON.stringify(document) }
}
const withSchema = (edit) => proposing(rewritten(schema, edit))
const still = { reason: 'static', evidence: 'Unchanged since 2019.' }

describe('hit lists', () =>
  testFindings([
    ['what the portal drafts', proposing(), []],
    ['no hit list', [{ ...source, hitList: undefined }], ['hit-list/present']],
    ['an undecided row', withOther({}), ['hit-list/decided']],
    ['a write', withOther({ servesNoData: 'write', samples: undefined }), []],
    ['a drop with evidence', withOther({ drop: still }), []],
    ['a drop with none', withOther({ drop: { ...still, evidence: ' ' } }), ['hit-list/drop-reason']],
    [
      'static data that changed',
      withOther({ drop: still, samples: [sampleOf(1), sampleOf(2)] }),
      ['hit-list/drop-reason'],
    ],
    ['a duplicate of a kept row', withOther({ drop: { reason: 'duplicate', of: row.id } }), []],
    ['a duplicate of itself', withOther({ drop: { reason: 'duplicate', of: 'GET /other' } }), ['hit-list/drop-reason']],
    ['no sample', withRow({ samples: undefined }), ['hit-list/probed']],
    ['no sample, out of reach', withRow({ samples: undefined, unreachable: 'Closed for the winter.' }), []],
    ['kept with no event', withOther({ keep: [] }), ['hit-list/modelled']],
    [
      'a sampled field that is neither modelled nor documented',
      withRow({ samples: [sampleOf({ gaugeId: 'a', trend: 1 })] }),
      ['hit-list/modelled', 'hit-list/discrepancy'],
    ],
    [
      'a null that the schema refuses, written down',
      withRow({ samples: [sampleOf({ gaugeId: null })], discrepancies: [{ field: 'gaugeId', note: 'Seen once.' }] }),
      ['hit-list/samples-valid'],
    ],
    [
      'a wrong payload from the bridge',
      withRow({ samples: [...row.samples, sampleOf({ gauge_id: 1 }, { emitted: true })] }),
      ['hit-list/samples-valid'],
    ],
  ]))

describe('the model', () =>
  testFindings([
    ['reference data dropped as static', withOther({ isReference: true, drop: still }), ['model/reference-data']],
    ['reference data as telemetry', withRow({ isReference: true }), ['model/reference-data']],
    ['two rows in one event', withOther({ keep: row.keep, samples: row.samples }), ['model/catch-all']],
    [
      'the same, justified',
      proposing(listing(row, { ...row, id: 'GET /other' }), { ...event, justification: 'One shape.' }),
      [],
    ],
    ['a subject that is no field', proposing({ ...event, subject: '{gaugeId}' }), ['template/field']],
    [
      'MQTT with no QoS',
      proposing({ ...channel, events: [{ ...channel.events[0], qos: undefined }] }),
      ['model/base-message'],
    ],
  ]))

describe('schemas', () =>
  testFindings([
    ['no description', withSchema((document) => delete document.description), ['describe/schema']],
    ['a field with none', withSchema(({ properties }) => delete properties.level.description), ['describe/field']],
    [
      'its name again',
      withSchema(({ properties }) => (properties.gauge_id.description = 'The gauge ID.')),
      ['describe/placeholder'],
    ],
    ['a unit left out', withSchema(({ properties }) => delete properties.level.unit), ['describe/upstream-facts']],
    [
      'a German name',
      withSchema(
        ({ properties }) => (properties.wasserstand = { type: 'double', description: 'Height of the river.' }),
      ),
      ['naming/english'],
    ],
    [
      'an extension that is off',
      withSchema((document) => (document.$uses = ['JSONStructureUnits'])),
      ['structure/extension-enabled', 'schema/valid (warning)'],
    ],
    [
      'a twin that allows no null',
      proposing(rewritten(twin, ({ fields }) => (fields[1] = { name: 'level', type: 'double' }))),
      ['structure/nullability'],
    ],
  ]))

test('the approver is asked about what a body holds beside its records', () => {
  const body = { page: 1, data: { levels: [{ gaugeId: 'a' }], stations: [{ town: 'Ely' }] } }
  const wrapped = withRow({ records: 'data.levels', documented: undefined, samples: [sampleOf(body)] })
  const asked = assessOn(published(), wrapped).questions.filter(({ rule }) => rule === 'hit-list/modelled')
  expect(asked.map(({ statement }) => statement)).toEqual([
    'GET /levels has no data in page and data.stations, which no event carries.',
  ])
})
