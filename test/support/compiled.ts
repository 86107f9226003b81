import { readFileSync } from 'node:fs';

// The engine shares a compiled module between threads while any holds it. Each embedded database would compile its own.
const kept = globalThis as { pgliteCode?: WebAssembly.Module };
kept.pgliteCode ??= await WebAssembly.compile(readFileSync('node_modules/@electric-sql/pglite/dist/pglite.wasm'));
