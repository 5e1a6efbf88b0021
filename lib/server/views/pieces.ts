import type * as z from 'zod'
import type { Permission } from '@/lib/model/roles'
import type { Call, UseCase } from '../use-case'

/** A result that is never in memory whole. Each piece has some of its members, and a list may go on in the next piece. */
export type Pieces<Result = object> = AsyncGenerator<Partial<Result>, void>

export function isInPieces(result: unknown): result is Pieces {
  return Symbol.asyncIterator in Object(result)
}

/** The API sends each piece as it is read, so to a client this is a use case like any other. */
export function defineInPieces<Input extends z.ZodObject, Output extends z.ZodType>(
  useCase: Omit<UseCase<Input, Output, Permission>, 'run'> & {
    run(input: z.output<Input>, call: Call): Pieces<z.output<Output>>
  },
): UseCase<Input, Output, Permission> {
  return useCase as never
}
