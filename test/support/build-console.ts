import { execFileSync } from 'node:child_process';

/** In a process of its own, as Vitest's NODE_ENV would make it a development build. */
export default function buildConsole() {
  execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', 'build', 'console'], {
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: 'inherit',
  });
}
