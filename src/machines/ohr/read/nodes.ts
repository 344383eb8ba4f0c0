/** Opening a RELOAD document, finding its nodes and reading their values. */
import { viewOf } from '../../../core/bytes.ts'
import { parsingOnce } from '../../../core/cache.ts'
import { damaged } from '../../../core/image/damage.ts'
import { parseReload, VALUE_TYPES, type ReloadNode } from './reload.ts'

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true })

export const openDocument = parsingOnce(parseReload)

export function childOf(parent: ReloadNode | undefined, name: string): ReloadNode | undefined {
  return parent?.children.find((child) => child.name === name)
}

export function childrenOf(parent: ReloadNode | undefined, name: string): ReloadNode[] {
  return parent?.children.filter((child) => child.name === name) ?? []
}

export function requiredChild(parent: ReloadNode, name: string): ReloadNode {
  const child = childOf(parent, name)
  if (child) return child
  throw damaged(`a ${parent.name} node has no ${name}`)
}

/** As in the engine, a node without a value counts as 0. */
export function integerOf({ name, type, value = 0 }: ReloadNode): number {
  if (typeof value === 'number') return value
  if (type === VALUE_TYPES.int64) return Number(viewOf(value).getBigInt64(0, true))
  throw damaged(`a ${name} node does not hold a whole number`)
}

export function bytesOf({ name, type, value }: ReloadNode): Uint8Array {
  if (type === VALUE_TYPES.bytes && typeof value === 'object') return value
  throw damaged(`a ${name} node does not hold bytes`)
}

export function textOf(node: ReloadNode): string {
  return typeof node.value === 'number' ? String(node.value) : utf8.decode(bytesOf(node))
}

export function optionalInteger(parent: ReloadNode, name: string): number | undefined {
  const child = childOf(parent, name)
  return child && integerOf(child)
}

export function optionalText(parent: ReloadNode, name: string): string | undefined {
  const child = childOf(parent, name)
  return child?.value === undefined ? undefined : textOf(child)
}

export function requiredInteger(parent: ReloadNode, name: string): number {
  return integerOf(requiredChild(parent, name))
}

export function requiredBytes(parent: ReloadNode, name: string): Uint8Array {
  return bytesOf(requiredChild(parent, name))
}
