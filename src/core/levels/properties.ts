/** Custom properties. Each keeps its type beside its value, since an enum or an empty list does not show it. */
import type { Point } from '../../runtime/sprite.ts'
import type { Properties, PropertyValue } from '../../runtime/tile-map.ts'

export type PropertyType =
  | { kind: 'string' | 'number' | 'boolean' | 'point' }
  | { kind: 'enum'; values: string[] }
  | { kind: 'list' | 'nullable'; of: PropertyType }
  | { kind: 'any of'; types: PropertyType[] }
  | { kind: 'record'; fields: PropertyTypes }

export type PropertyTypes = Map<string, PropertyType>

export interface Property {
  type: PropertyType
  value: PropertyValue
}

export type PropertyList = Map<string, Property>

/** The properties of each thing in a level, for its declarations. A list has an entry for each thing of that sort. */
export interface LevelTypes {
  properties: PropertyTypes
  layers: Map<string, PropertyTypes>
  objectLayers: Map<string, PropertyTypes>
  classes: Map<string, PropertyTypes[]>
  tileProperties: PropertyTypes[]
}

export function typesOf(properties: PropertyList): PropertyTypes {
  return new Map(Array.from(properties, ([name, { type }]) => [name, type]))
}

/** `scale` takes points from the art's pixels to the machine's. */
export function valuesOf(properties: PropertyList, scale: Point = { x: 1, y: 1 }): Properties {
  return Object.fromEntries(
    Array.from(properties, ([name, { type, value }]) => [name, scaledValue(type, value, scale)]),
  )
}

export function recordOf(fields: PropertyList): Property {
  return { type: { kind: 'record', fields: typesOf(fields) }, value: valuesOf(fields) }
}

function scaledValue(type: PropertyType, value: PropertyValue, scale: Point): PropertyValue {
  if (value === null) return null
  if (type.kind === 'nullable') return scaledValue(type.of, value, scale)
  if (type.kind === 'list') return (value as PropertyValue[]).map((item) => scaledValue(type.of, item, scale))
  // A copy, because other levels share the file that it was parsed from.
  if (type.kind === 'record') return structuredClone(value)
  if (type.kind !== 'point') return value
  const point = value as Properties & Point
  return { ...point, x: point.x * scale.x, y: point.y * scale.y }
}
