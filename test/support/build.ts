import { execSync } from 'node:child_process';

/** With Vitest's NODE_ENV, the console would be a development build. */
export default function build() {
  execSync('npm run build', { env: { ...process.env, NODE_ENV: 'production' }, stdio: 'inherit' });
}
