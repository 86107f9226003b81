import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type GraphSend, startGraph } from '../test/simulators/graph.ts';
import { startModels } from '../test/simulators/models.ts';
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

function show(speaker: string, text: string): void {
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

/** The real server on the lead-capture starter, between a simulated Meta and a scripted model. */
export async function setStage() {
  const [graph, models] = await Promise.all([startGraph(), startModels()]);
  const [number, model] = [graph.addNumber(), models.add()];
  const env = {
    FOYER_DATA: mkdtempSync(join(tmpdir(), 'foyer-demo-')),
    ROLLOUT: 'everyone',
    MODEL_API: model.settings.api,
    MODEL_URL: model.settings.baseUrl,
    MODEL_NAME: model.settings.model,
    MODEL_KEY: model.settings.apiKey,
    WA_API_URL: graph.url,
    WA_NUMBER_ID: number.settings.phoneNumberId,
    WA_TOKEN: number.settings.accessToken,
    WA_SECRET: number.settings.appSecret,
  };
  const start = () => foyerServer(['--workspace', 'examples/lead-capture/workspace.yaml'], env);
  let server = await start();

  function phone(name: string, digits: string) {
    let seen = 0;
    return {
      async writes(text: string) {
        show(name, text);
        await number.post(server.url, number.webhook.text(digits, text, { name }));
      },
      async reads() {
        await until(() => number.sentTo(digits).length > seen);
        for (const send of number.sentTo(digits).slice(seen)) show('Foyer', asOnPhone(send));
        seen = number.sentTo(digits).length;
      },
    };
  }

  return {
    number,
    model,
    phone,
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
