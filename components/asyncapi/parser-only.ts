// Stands in for Spectral and the specification's schemas. The parser's models import both, and only parsing uses them.

export const Document = undefined

const specifications = { schemas: {} }
export default specifications
