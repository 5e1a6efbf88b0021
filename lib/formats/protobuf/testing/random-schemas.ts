import { editedPairs } from '../../testing/edited-pairs'

const SCALARS = 'int32 int64 uint32 uint64 bool sint32 sint64 fixed32 sfixed32 fixed64 float double string bytes'.split(
  ' ',
)

function randomFile(roll, syntax) {
  const pick = (place, items) => items[Math.floor(roll(place) * items.length)]
  const body = (owner, types) => {
    const fields = [1, 2, 3, 4, 5].flatMap((number) => {
      const place = `${owner}${number}`
      if (roll(`${place} present`) < 0.25) return []
      const type = pick(`${place} type`, [...SCALARS, ...types, ...types])
      const single =
        syntax === 'proto2'
          ? ['optional', 'optional', type === 'Event' ? 'optional' : 'required']
          : ['', '', 'optional']
      const label = pick(`${place} label`, [...single, 'repeated', 'map', 'oneof'])
      const rest = `f${number} = ${number + pick(`${place} moved`, [0, 0, 0, 0, 0, 0, 0, 10])};`
      return [
        {
          label,
          text: label === 'map' ? `map<string, ${type}> ${rest}` : `${label.replace('oneof', '')} ${type} ${rest}`,
        },
      ]
    })
    const lines = (isChoice) =>
      fields
        .filter(({ label }) => (label === 'oneof') === isChoice)
        .map(({ text }) => text)
        .join('\n')
    return `${lines(false)}\n${lines(true) && `oneof choice { ${lines(true)} }`}`
  }
  return `syntax = "${syntax}";
message Event {
${body('e', ['Part', 'Kind', 'Event'])}
message Part { ${body('p', ['Kind'])} }
enum Kind { NONE = 0; ONE = ${pick('one', [1, 1, 1, 3])}; ${pick('two', ['TWO = 2;', ''])} }
}`
}

export const schemaPairs = (syntax) => editedPairs((roll) => randomFile(roll, syntax))
