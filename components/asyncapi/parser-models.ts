export {
  isAsyncAPIDocument,
  isOldAsyncAPIDocument,
  isStringifiedDocument,
  toAsyncAPIDocument,
} from '@asyncapi/parser/esm/document'
export { SchemaV2 } from '@asyncapi/parser/esm/models/v2'
export { unstringify } from '@asyncapi/parser/esm/stringify'
