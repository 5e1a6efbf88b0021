import { appendTo } from '@/lib/model/list-map'
import type { ReadAcl } from './observation'

const [ANYONE, ANYWHERE, EVERY_TOPIC] = ['User:*', '*', '*']

/** As Kafka's authorizer decides: some rule allows it, and none denies it. */
function mayRead(acls: ReadAcl[], principal: string, host: string): boolean {
  const applying = acls.filter(
    (acl) => [principal, ANYONE].includes(acl.principal) && [host, ANYWHERE].includes(acl.host),
  )
  return applying.length > 0 && applying.every(({ allows }) => allows)
}

export class Readers {
  private readonly byPattern = new Map<string, ReadAcl[]>()

  constructor(acls: ReadAcl[]) {
    for (const acl of acls) {
      const pattern = `${acl.isPrefix} ${acl.topic}`
      appendTo(this.byPattern, pattern, acl)
    }
  }

  /** Who may read one topic and not the other. A wildcard stands for all whom no rule names. */
  ofOnly(topic: string, other: string): string[] {
    const [own, others] = [this.on(topic), this.on(other)]
    const both = [...own, ...others]
    const hosts = [...new Set(both.map(({ host }) => host))]
    return [...new Set(both.map(({ principal }) => principal))]
      .filter((principal) => hosts.some((host) => mayRead(own, principal, host) && !mayRead(others, principal, host)))
      .sort()
  }

  private on(topic: string): ReadAcl[] {
    const prefixes = Array.from(topic, (_, index) => `true ${topic.slice(0, index + 1)}`)
    return [`false ${topic}`, `false ${EVERY_TOPIC}`, ...prefixes].flatMap((key) => this.byPattern.get(key) ?? [])
  }
}
