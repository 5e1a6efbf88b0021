import * as z from 'zod'
import { defineUseCase } from '../use-case'
import { done, rowNumber } from '../views/inputs'

const SHOWN = 100

export const listNotifications = defineUseCase({
  summary: "The caller's latest notifications",
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({
    notifications: z.array(
      z.object({ id: z.int(), text: z.string(), path: z.string(), at: z.string(), isRead: z.boolean() }),
    ),
  }),
  async run(_, { db, actor }) {
    const rows = await db.notification.findMany({ where: { userId: actor.id }, orderBy: { id: 'desc' }, take: SHOWN })
    return {
      notifications: rows.map(({ id, text, path, at, readAt }) => ({
        id,
        text,
        path,
        at: at.toISOString(),
        isRead: readAt !== null,
      })),
    }
  },
})

export const markNotificationsRead = defineUseCase({
  summary: "Mark the caller's notifications as read",
  permission: 'read',
  input: z.strictObject({ upTo: rowNumber }),
  output: done,
  async run({ upTo }, { db, actor }) {
    await db.notification.updateMany({
      where: { userId: actor.id, id: { lte: upTo }, readAt: null },
      data: { readAt: new Date() },
    })
    return {}
  },
})
