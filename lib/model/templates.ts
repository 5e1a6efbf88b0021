// A subject, key, source or topic may name fields of the payload, as in `orders/{order_id}`.

export const TEMPLATE_VARIABLE = /\{[+#./;?&]?([^{}]+)\}/g

export function templateVariables(template = ''): string[] {
  return Array.from(template.matchAll(TEMPLATE_VARIABLE), ([, variable = '']) => variable)
}

/** The MQTT filter that matches every topic of a template. A wildcard has to be a whole level. */
export function topicFilterOf(template: string): string {
  return template.replace(/[^/]*\{[^{}]*\}[^/]*/g, '+')
}
