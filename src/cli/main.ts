#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import { Refusal } from '../platform/errors.ts';
import type { ChatOptions } from './chat.ts';
import type { EvalOptions } from './eval.ts';
import { readSettings } from './settings.ts';

const settings = () => readSettings(process.env);
const collect = (value: string, earlier: string[] = []) => [...earlier, value];
const { version } = createRequire(import.meta.url)('../../package.json');
// Each command loads its own code: all of it together takes over a second.
const program = new Command('foyer')
  .description('A self-hosted AI agent for businesses that live on WhatsApp.')
  .version(version);

program
  .command('serve')
  .description('answer messages and serve the console')
  .option('--workspace <file>', 'apply a workspace file first; may be repeated', collect)
  .action(async ({ workspace = [] }: { workspace?: string[] }) => {
    const { serve } = await import('./serve.ts');
    await serve(settings(), workspace);
  });

program
  .command('apply')
  .description('apply a workspace file, whether or not the server is running')
  .argument('<file>')
  .action(async (file: string) => {
    const { apply } = await import('./apply.ts');
    await apply(settings(), file);
  });

program
  .command('chat')
  .description('practise with an agent on a throwaway database; also reads piped lines')
  .argument('<file>', 'a workspace file')
  .option('--agent <key>', 'needed when the file has several')
  .addOption(new Option('--as <role>', 'who you are to the agent').choices(['customer', 'member']).default('customer'))
  .action(async (file: string, options: ChatOptions) => {
    const { chat } = await import('./chat.ts');
    await chat(settings(), file, options);
  });

program
  .command('eval')
  .description('play scenarios to an agent on a throwaway database, and write reports; exits with 1 unless all pass')
  .argument('<suite>', 'a file of scenarios, or a folder of such files')
  .requiredOption('--workspace <file>', 'a workspace file')
  .option('--out <folder>', 'where the reports go', 'eval-report')
  .option('--agent <key>', 'needed when the file has several and the suite names none')
  .option('--model <connection>', "answers in place of the agent's own")
  .option('--judge <connection>', "judges tone and helpfulness against the agent's charter")
  .option('--repeat <times>', 'play each scenario several times, to find the flaky ones', '1')
  .option('--only <key>', 'play only this scenario; may be repeated', collect)
  .option('--compare <file>', 'the report.json of another run; default: the one that is in --out')
  .action(async (suite: string, options: EvalOptions) => {
    const { evaluate } = await import('./eval.ts');
    process.exitCode = (await evaluate(settings(), suite, options)) ? 0 : 1;
  });

program
  .command('invite')
  .description('print the one-time link that joins a member to an account, whether or not the server is running')
  .argument('<workspace>', 'its slug')
  .argument('<email>', "the member's email address")
  .action(async (slug: string, email: string) => {
    const { invite } = await import('./one-time-links.ts');
    await invite(settings(), slug, email);
  });

program
  .command('reset-password')
  .description('print a one-time link that sets a new password, whether or not the server is running')
  .argument('<email>', "the account's email address")
  .action(async (email: string) => {
    const { resetPassword } = await import('./one-time-links.ts');
    await resetPassword(settings(), email);
  });

program
  .command('backup')
  .description('write everything but the secret key to a file, whether or not the server is running')
  .argument('<file>')
  .action(async (file: string) => {
    const { backup } = await import('./backup.ts');
    await backup(settings(), file);
  });

program
  .command('restore')
  .description('fill an empty database, embedded or PostgreSQL, from a backup of either')
  .argument('<file>')
  .action(async (file: string) => {
    const { restore } = await import('./backup.ts');
    await restore(settings(), file);
  });

program
  .command('doctor')
  .description('check the settings, the database and every connection, and say how to mend what is wrong')
  .action(async () => {
    const { doctor } = await import('./doctor.ts');
    await doctor(process.env);
  });

await program.parseAsync().catch((error) => {
  console.error(error instanceof Refusal ? error.message : error);
  process.exitCode = 1;
});
