import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { inspect } from 'node:util'
import {
  createFileRegistry,
  fromBinary,
  fromJson,
  getExtension,
  hasExtension,
  toBinary,
  toJson,
} from '@bufbuild/protobuf'
import { reflect } from '@bufbuild/protobuf/reflect'
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt'

const ARCH = process.platform === 'linux' && process.arch === 'arm64' ? 'aarch64' : process.arch
const BUF = createRequire(import.meta.url).resolve(`@bufbuild/buf-${process.platform}-${ARCH}/bin/buf`)

/** Compiles files, by path, with buf. Undefined if it refuses them. */
export function bufCompile(files) {
  const folder = mkdtempSync(join(tmpdir(), 'evseal-buf-'))
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), text)
    }
    const { status, stdout } = spawnSync(BUF, ['build', '--exclude-source-info', '-o', '-'], {
      cwd: folder,
      maxBuffer: 2 ** 28,
    })
    return status === 0 ? createFileRegistry(fromBinary(FileDescriptorSetSchema, stdout)) : undefined
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** Compiles texts that have no package in one run, and gives the first message of each. */
export function bufCompileEach(texts) {
  const registry = bufCompile(Object.fromEntries(texts.map((text, n) => [`${n}.proto`, `${text}\npackage p${n};`])))
  return texts.map((_, n) => registry.getFile(`${n}.proto`).messages[0])
}

function textOf(value, field) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString('latin1')
  // protobuf-es treats every enum as open, and keeps a number that the enum lacks.
  if (field.enum && !field.enum.value[value]) return field.enum.open ? `${value} unlisted` : 'dropped'
  return String(typeof value === 'boolean' ? Number(value) : value)
}

const IMPLICIT_PRESENCE = 2

/** Every value that an application sees, defaults included, as text by its path. */
function valuesIn(message, prefix = '', values = new Map()) {
  for (const field of message.fields) {
    const [path, value] = [prefix + field.name, message.get(field)]
    const add = (at, item) =>
      item?.desc ? valuesIn(item, `${at}.`, values.set(at, 'a message')) : values.set(at, textOf(item, field))
    if (field.fieldKind === 'list' || field.fieldKind === 'map') {
      for (const [key, item] of value.entries()) add(key === 0 ? path : `${path}[${key}]`, item)
    } else if (message.isSet(field) || field.proto.defaultValue) {
      add(path, value)
    }
  }
  return values
}

function addExtensions(values, message, registry = []) {
  for (const extension of registry) {
    if (extension.kind !== 'extension' || extension.extendee.typeName !== message.$typeName) continue
    if (!hasExtension(message, extension) && !extension.proto.defaultValue) continue
    values.set(extension.typeName, inspect(getExtension(message, extension)))
  }
}

/** Sends a payload from writer to reader with protobuf-es. It throws if the writer does not accept the payload. */
export function transmit(reader, writer, payload, registries = {}) {
  const written = fromJson(writer, payload, { registry: registries.writer })
  const bytes = toBinary(writer, written)
  try {
    const read = fromBinary(reader, bytes)
    // Only the encoder looks for required fields.
    toBinary(reader, read)
    const [sent, received] = [valuesIn(reflect(writer, written)), valuesIn(reflect(reader, read))]
    addExtensions(sent, written, registries.writer)
    addExtensions(received, read, registries.reader)
    // A field with no presence always has a value, but a oneof that got no bytes has no case.
    const lostCases = writer.fields.filter(({ name, number, presence }) => {
      const counterpart = reader.fields.find((field) => field.number === number)
      return (
        name in payload &&
        presence === IMPLICIT_PRESENCE &&
        counterpart?.oneof &&
        !reflect(reader, read).isSet(counterpart)
      )
    })
    for (const { name } of lostCases) sent.set(name, String(payload[name]))
    return { sent, received, json: toJson(reader, read, { useProtoFieldName: true }) }
  } catch {
    return 'refused'
  }
}

/** Whether the reader fails, or its application sees something other than what was sent. */
export function goesWrong(outcome) {
  return (
    outcome === 'refused' || JSON.stringify([...outcome.sent].sort()) !== JSON.stringify([...outcome.received].sort())
  )
}
