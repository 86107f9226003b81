/** Optimising the embedded database's code would take half the CPU of a process that then hardly runs it. */
export const SHORT_LIVED_FLAGS = ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering'];

const setFlags = `process.getBuiltinModule('node:v8').setFlagsFromString('${SHORT_LIVED_FLAGS.join(' ')}')`;

/** The same as an environment. NODE_OPTIONS takes none of the engine's flags, but it does take a module. */
export const SHORT_LIVED = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(setFlags)}` };
