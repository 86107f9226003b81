// Pinned at 1.5, which ships no types: the binary of 1.6 crashes Node 20.
declare module 'fs-native-extensions' {
  export function tryLock(file: number): boolean;
}
