import type { Context } from '../context'
import type { OutboxMessage } from '../database/generated/client'
import type { Message } from './notify'

const TIMEOUT = 15_000

export async function sendEmail(
  { config: { mail }, url }: Context,
  { id, recipient }: OutboxMessage,
  message: Message,
): Promise<void> {
  if (!mail) throw new Error('EVSEAL_SMTP_URL is not set.')
  const { default: nodemailer } = await import('nodemailer')
  const transport = nodemailer.createTransport({
    url: mail.url,
    connectionTimeout: TIMEOUT,
    greetingTimeout: TIMEOUT,
    socketTimeout: TIMEOUT,
  })
  await transport.sendMail({
    from: mail.from,
    to: { name: '', address: recipient },
    subject: `[evseal] ${message.text}`,
    text: `${message.text}\n\n${message.url}\n`,
    // A retry keeps its id, so that a mail client can fold the two.
    messageId: `<${id}@${new URL(url).hostname}>`,
  })
}
