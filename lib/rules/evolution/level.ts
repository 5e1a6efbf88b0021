import { describeScope } from '@/lib/model/subjects'
import { at, defineRule } from '../rule'

export const evolutionLevel = defineRule({
  id: 'evolution/level',
  requires: 'The level is BACKWARD, FORWARD or FULL, transitive or not, and never NONE.',
  why: 'Under NONE, any version may follow any other.',
  fixed: true,
  *check(scope) {
    for (const schema of [...scope.all('Schema'), ...scope.all('RegistryConfig')]) {
      if (schema.compatibility !== 'NONE') continue
      const holder = schema.kind === 'Schema' ? schema.name : `The registry config for ${describeScope(schema.name)}`
      const message = `${holder} has the level NONE, which only development may use.`
      yield { at: at(schema, 'compatibility'), message, fix: 'Set compatibility to BACKWARD, FORWARD or FULL.' }
    }
  },
})
