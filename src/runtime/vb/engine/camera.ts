/** VUEngine's projection, in pixels rather than in meters of 16. x runs right, y down and z away. */
import { HEIGHT, WIDTH } from '../vip.ts'

export interface Vector3D {
  x: number
  y: number
  z: number
}

export interface Camera {
  position: Vector3D
  /** Radians about each axis. */
  rotation: Vector3D
  /** The field of view, in radians. */
  fov: number
  /** How far the eyes are behind z = 0. At 0, they are where z = 0 is life size. */
  near: number
  /** Nothing deeper is drawn. */
  far: number
  /** The parallax of what is infinitely far. */
  base: number
}

export interface Projected {
  x: number
  y: number
  parallax: number
  /** Screen pixels for one of the world's. */
  scale: number
}

const ORIGIN = { x: 0, y: 0, z: 0 }

export function vector(values: Partial<Vector3D> = {}): Vector3D {
  return { ...ORIGIN, ...values }
}

export function add(a: Vector3D, b: Partial<Vector3D>, sign = 1): Vector3D {
  return { x: a.x + sign * (b.x ?? 0), y: a.y + sign * (b.y ?? 0), z: a.z + sign * (b.z ?? 0) }
}

function turn(a: number, b: number, angle: number): [number, number] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  return [a * cos - b * sin, a * sin + b * cos]
}

/** About x, then y, then z. */
export function rotate({ x, y, z }: Vector3D, angles: Vector3D): Vector3D {
  ;[y, z] = turn(y, z, angles.x)
  ;[z, x] = turn(z, x, angles.y)
  ;[x, y] = turn(x, y, angles.z)
  return { x, y, z }
}

function unrotate({ x, y, z }: Vector3D, angles: Vector3D): Vector3D {
  ;[x, y] = turn(x, y, -angles.z)
  ;[z, x] = turn(z, x, -angles.y)
  ;[y, z] = turn(y, z, -angles.x)
  return { x, y, z }
}

/** Nothing, for a point outside the depth range. */
export function project(camera: Camera, point: Vector3D): Projected | undefined {
  const { x, y, z } = unrotate(add(point, camera.position, -1), camera.rotation)
  const focus = ((WIDTH / 2) * (WIDTH / HEIGHT)) / Math.tan(camera.fov / 2)
  const depth = z + (camera.near || focus)
  if (!(depth >= 1 && z > -WIDTH && z <= camera.far)) return undefined
  const scale = focus / depth
  return {
    x: Math.round(x * scale) + WIDTH / 2,
    y: Math.round(y * scale) + HEIGHT / 2,
    parallax: Math.round((camera.base * z) / (WIDTH + z)),
    scale,
  }
}
