import { createInterface } from 'node:readline';
import { asText, type Choice, choicesOf } from '../contract/message.ts';
import { pickAgent } from '../domain/agents/agents.ts';
import { type PracticeRun, startPractice } from '../domain/conversations/practice.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import { exchange } from '../pipeline/practice.ts';
import type { Platform } from '../platform/platform.ts';
import type { Settings } from './settings.ts';
import { withThrowaway } from './throwaway.ts';
import { chooseAgent, readWorkspaceFile } from './workspace-file.ts';

export interface ChatOptions {
  agent?: string;
  as: 'customer' | 'member';
}

/** A practice conversation in the terminal, showing what WhatsApp would. */
export async function chat(settings: Settings, path: string, options: ChatOptions): Promise<void> {
  const file = await readWorkspaceFile(path);
  const agentKey = chooseAgent(file, options.agent);
  await withThrowaway(settings, file, async ({ platform, pipeline, workspaceId }) => {
    const setup = await pipeline.setups.get(workspaceId);
    const agent = pickAgent(setup.agents.values(), agentKey);
    const practice = { agentId: agent.id, imitates: 'whatsapp', version: 'published', as: options.as } as const;
    const run = await platform.db.inWorkspace(workspaceId, (tx) => startPractice(tx, platform.vault, practice));

    const model = setup.modelsFor(agent.published.model)[0]?.name;
    console.error(`Practice with ${agentKey}. Model: ${model}. Type a number to tap a choice; Ctrl-D ends.\n`);
    await converse(platform, pipeline, run, agentKey);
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
