import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import { type GraphNumber, type GraphSend, startGraph } from '../test/simulators/graph.ts';
import { type SimulatedModel, startModels } from '../test/simulators/models.ts';
import { foyerServer } from '../test/support/program.ts';

export type Stage = Awaited<ReturnType<typeof setStage>>;

export async function until(happened: () => unknown): Promise<void> {
  const deadline = Date.now() + 30_000;
  while (!(await happened())) {
    if (Date.now() > deadline) throw new Error('The demo waited 30 s for something that did not happen.');
    await sleep(50);
  }
}

export const narrate = (text: string): void => console.log(`  · ${text}`);

export function show(speaker: string, text: string): void {
  console.log(`  ${speaker.padEnd(9)}${text.replaceAll('\n', `\n${' '.repeat(11)}`)}`);
}

function asOnPhone({ text, body }: GraphSend): string {
  const { buttons = [], sections = [] } = body.interactive?.action ?? {};
  const choices: { title: string }[] = [
    ...buttons.map((button: { reply: object }) => button.reply),
    ...sections.flatMap((section: { rows: object[] }) => section.rows),
  ];
  return [text, choices.map(({ title }) => `[ ${title} ]`).join(' ')].filter(Boolean).join('\n');
}

/** A starter as it is, but for a simulated number and model, and an agent that answers everyone. */
function cast(starter: string, dataDir: string, number: GraphNumber, model: SimulatedModel): string {
  const file = parse(readFileSync(`examples/${starter}/workspace.yaml`, 'utf8'));
  file.models.main = model.settings;
  file.channels = { whatsapp: number.settings };
  file.members ??= [{ email: 'owner@example.com' }];
  Object.assign(file.members[0], { role: 'owner', phone: `+${OWNER_PHONE}`, apiKey: apiKeyFor(file.slug) });
  const path = join(dataDir, `${starter}.yaml`);
  writeFileSync(path, JSON.stringify(file));
  return path;
}

export const OWNER_PHONE = '447400123456';
const apiKeyFor = (slug: string): string => `only-for-the-demo-of-${slug}`;

/** The real server on the three starters, between a simulated Meta and a scripted model. */
export async function setStage() {
  const [graph, models] = await Promise.all([startGraph(), startModels()]);
  const model = models.add();
  const numbers = {
    'lead-capture': graph.addNumber(),
    'support-desk': graph.addNumber(),
    'matter-assistant': graph.addNumber(),
  };
  const env = { FOYER_DATA: mkdtempSync(join(tmpdir(), 'foyer-demo-')), ROLLOUT: 'everyone' };
  const files = Object.entries(numbers).map(([starter, number]) => cast(starter, env.FOYER_DATA, number, model));
  const start = () =>
    foyerServer(
      files.flatMap((file) => ['--workspace', file]),
      env,
    );
  let server = await start();

  function phone(name: string, digits: string, starter: keyof typeof numbers = 'lead-capture') {
    const number = numbers[starter];
    let seen = 0;
    return {
      async writes(text: string) {
        show(name, text);
        await number.post(server.url, number.webhook.text(digits, text, { name }));
      },
      async reads(speaker = 'Foyer') {
        await until(() => number.sentTo(digits).length > seen);
        for (const send of number.sentTo(digits).slice(seen)) show(speaker, asOnPhone(send));
        seen = number.sentTo(digits).length;
      },
    };
  }

  /** Calls the API as the workspace's owner. */
  async function api<Answer>(slug: string, path: string, body?: object): Promise<Answer> {
    const headers = { authorization: `Bearer ${apiKeyFor(slug)}`, 'content-type': 'application/json' };
    const request = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) };
    const response = await fetch(`${server.url}/api/v1/workspaces/${slug}/${path}`, request);
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
    return text && JSON.parse(text);
  }

  return {
    model,
    phone,
    api,
    kill: () => server.kill(),
    async restart() {
      server = await start();
    },
    async close() {
      await Promise.all([server.kill(), graph.close(), models.close()]);
      rmSync(env.FOYER_DATA, { recursive: true });
    },
  };
}
