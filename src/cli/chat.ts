import { createInterface } from 'node:readline';
import { asText, type Choice, choicesOf } from '../contract/message.ts';
import { COMMAND_LINE } from '../domain/audit/audit.ts';
import { type PracticeRun, startPractice } from '../domain/conversations/practice.ts';
import { applyWorkspaceFile } from '../domain/workspaces/apply.ts';
import { createPipeline, type Pipeline } from '../pipeline/pipeline.ts';
import { exchange } from '../pipeline/practice.ts';
import type { Platform } from '../platform/platform.ts';
import type { Settings } from './settings.ts';
import { withThrowawayPlatform } from './with-platform.ts';
import { chooseAgent, readWorkspaceFile } from './workspace-file.ts';

export interface ChatOptions {
  agent?: string;
  as: 'customer' | 'member';
}

/** A practice conversation in the terminal, showing what WhatsApp would. */
export async function chat(settings: Settings, path: string, options: ChatOptions): Promise<void> {
  const file = await readWorkspaceFile(path);
  const agentKey = chooseAgent(file, options.agent);
  await withThrowawayPlatform(settings, async (platform) => {
    const { db, vault } = platform;
    const { workspaceId } = await db.transaction((tx) => applyWorkspaceFile(tx, vault, COMMAND_LINE, file));
    const pipeline = createPipeline(platform, settings.publicUrl ?? '');
    const setup = await pipeline.setups.get(workspaceId);
    const agent = [...setup.agents.values()].find(({ key }) => key === agentKey);
    const practice = {
      agentId: String(agent?.id),
      imitates: 'whatsapp',
      version: 'published',
      as: options.as,
    } as const;
    const run = await db.inWorkspace(workspaceId, (tx) => startPractice(tx, vault, practice));

    const model = setup.modelsFor(agent?.published.model)[0]?.name;
    console.error(`Practice with ${agentKey}. Model: ${model}. Type a number to tap a choice; Ctrl-D ends.\n`);
    pipeline.start();
    await converse(platform, pipeline, run, agentKey).finally(pipeline.stop);
  });
}

async function converse(platform: Platform, pipeline: Pipeline, run: PracticeRun, agentKey: string): Promise<void> {
  const typing = process.stdin.isTTY;
  const lines = createInterface({ input: process.stdin, output: typing ? process.stdout : undefined, prompt: 'you> ' });
  let choices: Choice[] = [];
  lines.prompt();
  for await (const line of lines) {
    const tapped = /^\d+$/.test(line.trim()) ? choices[Number(line) - 1] : undefined;
    const text = tapped?.label ?? line.trim();
    if (text) {
      if (!typing) console.log(`you> ${text}`);
      const content = tapped && { chosen: tapped.id };
      const { parts, error } = await exchange(platform, pipeline, run, text, { content });
      for (const part of parts) console.log(`${agentKey}> ${asText(part)}`);
      if (error) console.error(`(The turn failed. ${error})`);
      choices = parts.flatMap(choicesOf);
    }
    if (typing) lines.prompt();
  }
}
