// What ../virtual-modules.ts writes at build time.

declare module 'virtual:curves' {
  import type { Curve } from 'binary-curves';

  export const catalog: Record<string, { securityBits: number; load(): Promise<{ default: Curve }> }>;
}

declare module 'virtual:opening-scene' {
  export const openingScene: import('./split/scene.js').Scene;
}
