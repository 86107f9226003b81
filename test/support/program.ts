import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';

const PROGRAM = resolve('dist/cli/main.js');

type Env = Record<string, string | undefined>;

/** Starts the built command. */
export function launch(args: string[], env: Env) {
  const { PATH, TMPDIR } = process.env;
  const child = spawn(process.execPath, [PROGRAM, ...args], {
    env: { PATH, TMPDIR, PORT: '0', FOYER_PRIVATE_HOSTS: '127.0.0.1', ...env },
  });
  const run = { child, output: '', ended: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (run.output += text));
  return run;
}

/** Runs the built command to its end. */
export async function foyerCommand(args: string[], env: Env, input = '') {
  const run = launch(args, env);
  run.child.stdin.end(input);
  const [code] = await run.ended;
  return { code, output: run.output };
}

/** Starts the built `foyer serve` in a process of its own, and waits for its greeting. */
export async function foyerServer(args: string[], env: Env) {
  const run = launch(['serve', ...args], env);
  const url = await new Promise<string>((ready, fail) => {
    const look = () => {
      const url = run.output.match(/running at (http[^\s,]+)/)?.[1];
      if (url) run.child.stdout.off('data', look) && ready(url);
    };
    run.child.stdout.on('data', look);
    run.ended.then(() => fail(new Error(`Foyer did not start:\n${run.output}`)));
  });
  return {
    url,
    pid: run.child.pid!,
    output: () => run.output,
    async kill(signal: NodeJS.Signals = 'SIGKILL') {
      run.child.kill(signal);
      return (await run.ended)[0];
    },
  };
}
