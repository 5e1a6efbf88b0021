import { SCHEMA_TYPES } from '@/lib/model/schema-terms'
import { DEFAULT_CONTEXT, qualifySubject, splitSubject } from '@/lib/model/subjects'
import { RegistryError } from '@/lib/server/registry/errors'
import type { Holder } from '@/lib/server/registry/registry-index'
import { isLive, isPurged, nameInContext, withoutAlias } from '@/lib/server/registry/subjects'
import { BareText, type RegistryRequest, type Routes } from './request'
import { contentOf, rowOf, textOf } from './rows'
import { listedSubjects, listedVersions, MOST_ROWS } from './subject-routes'

type Holders = [Holder, ...Holder[]]

function served({ catalog }: RegistryRequest, holders: readonly Holder[], what: string): Holders {
  const [first, ...rest] = holders.filter(({ name, held }) => !isPurged(catalog, name, held.version))
  if (!first) throw new RegistryError('unknownSchema', `Schema ${what} not found.`)
  return [first, ...rest]
}

/** `?subject=` chooses the context. A bare subject that the default context lacks may be in any other. */
function holdersOfId(request: RegistryRequest): Holders {
  const { call, catalog, params, query } = request
  const id = Number(params.id)
  const name = withoutAlias(catalog, nameInContext(query.get('subject') ?? '', request.context))
  const { context, subject } = splitSubject(name)
  const isOpen = context === DEFAULT_CONTEXT && subject !== '' && catalog.historyOf(name).length === 0
  const elsewhere = (isOpen ? call.registryIndex.contexts : []).flatMap((other) =>
    call.registryIndex
      .withId(other, id)
      .filter((holder) => holder.name === qualifySubject({ context: other, subject })),
  )
  const holders = elsewhere.length > 0 ? elsewhere : call.registryIndex.withId(context, id)
  const ownFirst = holders.toSorted((first, second) => Number(second.name === name) - Number(first.name === name))
  return served(request, ownFirst, params.id ?? '')
}

function listedHolders(request: RegistryRequest): Holder[] {
  return holdersOfId(request).filter(
    ({ name, held }) => request.flag('deleted') || isLive(request.catalog, name, held.version),
  )
}

function holdersOfGuid(request: RegistryRequest): Holders {
  const { guid = '' } = request.params
  return served(request, request.call.registryIndex.withGuid(guid), guid)
}

export const schemaRoutes: Routes = {
  'GET /schemas/types': () => [SCHEMA_TYPES['json-schema'], SCHEMA_TYPES.protobuf, SCHEMA_TYPES.avro],

  'GET /schemas'(request) {
    const holders = listedSubjects(request).flatMap((name) =>
      listedVersions(request, name)
        .slice(request.flag('latestOnly') ? -1 : 0)
        .map((held) => ({ name, held })),
    )
    return request.page(holders, MOST_ROWS).map((holder) => rowOf(request, holder))
  },

  'GET /schemas/ids/:id'(request) {
    const [holder] = holdersOfId(request)
    const { context } = splitSubject(holder.name)
    const maxId = request.flag('fetchMaxId') ? request.call.registryIndex.highestId(context) : undefined
    return { ...contentOf(request, holder), maxId }
  },

  'GET /schemas/ids/:id/schema': (request) => new BareText(textOf(request, holdersOfId(request)[0])),

  'GET /schemas/ids/:id/subjects': (request) =>
    request.page([...new Set(listedHolders(request).map(({ name }) => name))]),

  'GET /schemas/ids/:id/versions': (request) =>
    request.page(listedHolders(request).map(({ name, held }) => ({ subject: name, version: held.version }))),

  /** A guid names no context, so its references have to. */
  'GET /schemas/guids/:guid'(request) {
    request.query.set('referenceFormat', 'qualified')
    return contentOf(request, holdersOfGuid(request)[0])
  },

  'GET /schemas/guids/:guid/ids'(request) {
    const places = holdersOfGuid(request).map(({ name, held }) => ({
      context: splitSubject(name).context,
      id: held.id,
    }))
    return [...new Map(places.map((place) => [`${place.id}${place.context}`, place])).values()]
  },

  'GET /contexts': (request) => request.page([...new Set([DEFAULT_CONTEXT, ...request.call.registryIndex.contexts])]),
}
