import { afterAll, beforeAll } from 'vitest'
import type { Api } from '@/lib/client/api-client'
import { Instance, type InstanceOptions, type Person } from './instance'
import { asFiles, orders } from './orders'

/** A running server with the teams checkout and billing, and one person for each part. */
export function company(options: InstanceOptions | (() => InstanceOptions)) {
  let catalogs = 0
  const staff = {
    instance: undefined as unknown as Instance,
    ...({} as Record<'admin' | 'author' | 'approver' | 'colleague' | 'billing' | 'security', Person>),

    /** Imports another copy of the orders catalog, under names of its own. */
    async importOrders() {
      const catalog = orders(`t${++catalogs}.`)
      await staff.admin('POST /imports', { files: asFiles(catalog.all) })
      return catalog
    },
    /** Each change is a resource, or the key of one to remove. */
    async propose(by: Api, ...changes: (object | string)[]) {
      const edits = changes.map((change) => (typeof change === 'string' ? { remove: change } : { resource: change }))
      return (await by('POST /proposals', { title: 'A change', edits })).id
    },
    async approve(id: number, ...approvers: Api[]) {
      for (const by of approvers) await by('POST /proposals/:id/votes', { id, verdict: 'approve' })
      return id
    },
    publish: (id: number) => staff.author('POST /proposals/:id/publish', { id }),
    /** The ids of the requirements that a proposal does not meet. */
    async unmet(id: number) {
      const { requirements } = await staff.author('GET /proposals/:id', { id })
      return requirements.filter(({ met }) => !met).map((requirement) => requirement.id)
    },
    async rulesBroken(id: number) {
      const { assessment } = await staff.author('GET /proposals/:id', { id })
      return assessment.findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)
    },
    async setPolicy(settings: object) {
      const id = await staff.propose(staff.author, { kind: 'Policy', name: 'default', owner: 'checkout', ...settings })
      await staff.publish(await staff.approve(id, staff.approver, staff.security))
    },
  }

  beforeAll(async () => {
    const instance = (staff.instance = await Instance.withAdmin(typeof options === 'function' ? options() : options))
    for (const name of ['checkout', 'billing']) await instance.admin('POST /teams', { name })
    staff.admin = instance.admin
    staff.author = await instance.addPerson('author', ['author'], ['checkout'])
    staff.approver = await instance.addPerson('approver', ['approver'], ['checkout'])
    staff.colleague = await instance.addPerson('colleague', ['approver'], ['checkout'])
    staff.billing = await instance.addPerson('billing', ['approver'], ['billing'])
    staff.security = await instance.addPerson('security', ['security'])
  })
  afterAll(() => staff.instance?.stop())
  return staff
}
