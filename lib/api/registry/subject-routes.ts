import { isJsonObject } from '@/lib/model/json'
import { inheritedSetting } from '@/lib/model/registry-config'
import { SCHEMA_TYPES } from '@/lib/model/schema-terms'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { contextScope, DEFAULT_CONTEXT } from '@/lib/model/subjects'
import { deleteSubject, deleteVersion } from '@/lib/server/registry/delete'
import { RegistryError } from '@/lib/server/registry/errors'
import { findRegistered } from '@/lib/server/registry/find-registered'
import { register } from '@/lib/server/registry/register'
import type { Holder } from '@/lib/server/registry/registry-index'
import {
  existingVersion,
  existingVersions,
  isLive,
  matchesPrefix,
  subjectVersions,
} from '@/lib/server/registry/subjects'
import { readSubmission, type Submission } from '@/lib/server/registry/submission'
import { testCompatibility } from '@/lib/server/registry/test-compatibility'
import { BareText, type RegistryRequest, type Routes } from './request'
import { referencesOf, rowOf, textOf } from './rows'

export const MOST_ROWS = 1000

/** Metadata or rules that come with no schema are meant for the latest one. */
function completed(request: RegistryRequest): unknown {
  const { subject: name, catalog, body } = request
  if (!isJsonObject(body) || body.schema || !(body.metadata ?? body.ruleSet)) return body
  const held = subjectVersions(catalog, name).at(-1)
  if (!held) return body
  const references = referencesOf(request, { name, held })
  return { ...body, schema: held.text, schemaType: SCHEMA_TYPES[held.format], references }
}

function submissionOf(request: RegistryRequest): Submission {
  const { subject, catalog } = request
  const body = completed(request)
  return readSubmission(subject, body, request.flag('normalize') || !!inheritedSetting(catalog, subject, 'normalize'))
}

function chosen(request: RegistryRequest, withDeleted = request.flag('deleted')): Holder {
  const { catalog, subject, version } = request
  return { name: subject, held: existingVersion(catalog, subject, version, withDeleted) }
}

/** The versions that `deleted` and `deletedOnly` ask for. */
export function listedVersions(request: RegistryRequest, name: string): readonly SchemaVersion[] {
  const { catalog } = request
  if (!request.flag('deletedOnly')) return subjectVersions(catalog, name, request.flag('deleted'))
  const live = new Set(subjectVersions(catalog, name))
  return subjectVersions(catalog, name, true).filter((held) => !live.has(held))
}

/** JSON Structure is left out, since tools fail on a type that Confluent does not have. */
export function listedSubjects({ call, catalog, context, query }: RegistryRequest): string[] {
  const given = query.get('subjectPrefix')
  const inContext = context !== DEFAULT_CONTEXT && !given?.startsWith(':.')
  const prefix = inContext ? contextScope(context) + (given ?? '').replace(/^:\*:/, '') : given || ':*:'
  return call.registryIndex.subjects.filter(
    (name) => matchesPrefix(name, prefix) && catalog.historyOf(name).at(-1)?.format !== 'json-structure',
  )
}

async function verdictOn(request: RegistryRequest): Promise<object> {
  const isVerbose = request.flag('verbose')
  const version = request.params.version === undefined ? undefined : request.version
  const messages = await testCompatibility(request.call, submissionOf(request), version, isVerbose)
  return { is_compatible: messages.length === 0, messages: isVerbose ? messages : undefined }
}

export const subjectRoutes: Routes = {
  'GET /subjects': (request) =>
    request.page(
      listedSubjects(request).filter(
        (name) =>
          listedVersions(request, name).length > 0 &&
          !(request.flag('deletedOnly') && request.catalog.get('Schema', name)),
      ),
    ),

  'GET /subjects/:subject/versions'(request) {
    existingVersions(request.catalog, request.subject, request.flag('deleted') || request.flag('deletedOnly'))
    return request.page(listedVersions(request, request.subject).map(({ version }) => version))
  },

  'GET /subjects/:subject/versions/:version': (request) => rowOf(request, chosen(request)),

  'GET /subjects/:subject/versions/:version/schema': (request) => new BareText(textOf(request, chosen(request))),

  'GET /subjects/:subject/versions/:version/referencedby'(request) {
    const { name, held } = chosen(request, true)
    const referrers = request.call.registryIndex
      .referringTo(name, held.version)
      .filter((referrer) => isLive(request.catalog, referrer.name, referrer.held.version))
    const ids = new Set(referrers.map((referrer) => referrer.held.id ?? 0))
    return request.page(
      [...ids].sort((first, second) => first - second),
      MOST_ROWS,
    )
  },

  'GET /subjects/:subject/metadata'(request) {
    const { catalog, subject, query } = request
    const values = query.getAll('value')
    const held = existingVersions(catalog, subject, request.flag('deleted')).findLast(({ metadata }) => {
      const properties = metadata?.properties
      return isJsonObject(properties) && query.getAll('key').every((key, index) => properties[key] === values[index])
    })
    if (!held) throw new RegistryError('unknownSchema', `No version of '${subject}' has that metadata.`)
    return rowOf(request, { name: subject, held })
  },

  async 'POST /subjects/:subject'(request) {
    const submission = submissionOf(request)
    const { name } = submission
    existingVersions(request.catalog, name, request.flag('deleted'))
    const held = await findRegistered(request.call, submission, request.flag('deleted'))
    if (held) return rowOf(request, { name, held })
    const message = `Schema not found under '${name}'. In production, a version is there once it is approved and published.`
    throw new RegistryError('unknownSchema', message)
  },

  async 'POST /subjects/:subject/versions'(request) {
    const submission = submissionOf(request)
    const held = await register(request.call, submission)
    return request.takesNewFields ? rowOf(request, { name: submission.name, held }) : { id: held.id }
  },

  'DELETE /subjects/:subject': (request) => deleteSubject(request.call, request.subject, request.flag('permanent')),

  'DELETE /subjects/:subject/versions/:version': (request) =>
    deleteVersion(request.call, request.subject, request.version, request.flag('permanent')),

  'POST /compatibility/subjects/:subject/versions': verdictOn,
  'POST /compatibility/subjects/:subject/versions/:version': verdictOn,
}
