import { randomUUID } from 'node:crypto';
import { CompiledQuery } from 'kysely';
import { expect } from 'vitest';
import { WorkspaceFile } from '../../src/contract/workspace-file.ts';
import { listMembers } from '../../src/domain/members/members.ts';
import { applyWorkspaceFile } from '../../src/domain/workspaces/apply.ts';
import type { Services } from '../../src/http/services.ts';
import type { startGraph } from '../simulators/graph.ts';
import type { startModels } from '../simulators/models.ts';
import { gate } from './gate.ts';

/** `agent`, `channel` and `model` amend the one of each that there is; the rest goes at the top of the file. */
export type WorkspaceOptions = Record<string, any>;

interface Host {
  url: string;
  services: Services;
  graph: Awaited<ReturnType<typeof startGraph>>;
  models: Awaited<ReturnType<typeof startModels>>;
}

let phones = 0;
export const newPhone = () => String(971_500_000_000 + ++phones);

/** A workspace with the agent `desk` on the WhatsApp number `sales`, and its own share of the simulators. */
export async function createWorkspace(foyer: Host, { agent, channel, model: flavour, ...rest }: WorkspaceOptions = {}) {
  const number = foyer.graph.addNumber();
  const model = foyer.models.add(flavour);
  const file: any = {
    slug: `test-${randomUUID().slice(0, 8)}`,
    name: 'Palm Realty',
    timezone: 'Asia/Dubai',
    ...rest,
    models: { main: model.settings, ...rest.models },
    agents: { desk: { model: 'main', gatherMs: 0, rollout: 'everyone', ...agent }, ...rest.agents },
    channels: { sales: { ...number.settings, agent: 'desk', sendsPerSecond: 10_000, ...channel }, ...rest.channels },
  };

  /** Applies the workspace file again, after an edit of it. */
  function apply(edit?: (file: any) => unknown) {
    edit?.(file);
    const { db, vault } = foyer.services;
    return db.transaction((tx) => applyWorkspaceFile(tx, vault, 'command line', WorkspaceFile.parse(file)));
  }
  const { workspaceId: id } = await apply();

  const stamp = () => ({ timestamp: String(Math.floor(foyer.services.clock.now() / 1000)) });
  const post = async (envelope: any) => expect(await number.post(foyer.url, envelope)).toBe(200);
  const say = (from: any, text: string, more = {}) => post(number.webhook.text(from, text, { ...stamp(), ...more }));
  const send = (from: any, fields: any, more = {}) =>
    post(number.webhook.message(from, fields, { ...stamp(), ...more }));

  /** Does something, and waits for the next message from the number. */
  async function replyAfter(action: () => Promise<unknown>) {
    const before = number.sends.length;
    await action();
    await expect.poll(() => number.sends.length).toBeGreaterThan(before);
    return number.sends[before]!;
  }

  /** Runs SQL inside the workspace. Columns come back in camel case. */
  async function rows(text: string, ...values: unknown[]): Promise<any[]> {
    return (await foyer.services.db.inWorkspace(id, (tx) => tx.executeQuery(CompiledQuery.raw(text, values)))).rows;
  }
  const column = async (text: string, ...values: unknown[]) =>
    (await rows(text, ...values)).map((row) => Object.values<any>(row)[0]);

  /** Waits until no message waits for the agent and no delivery is due, so that a test can assert on an absence. */
  async function idle() {
    const busy = `select 1 from messages where unanswered = 'waiting' union all
      select 1 from deliveries where due_at is not null and state in ('queued', 'sending', 'unknown')`;
    await expect.poll(() => rows(busy)).toEqual([]);
  }

  return {
    id,
    slug: file.slug as string,
    file,
    number,
    model,
    apply,
    post,
    say,
    send,
    replyAfter,
    ask: (from: any, text: string, more = {}) => replyAfter(() => say(from, text, more)),
    rows,
    column,
    idle,
    /** Has the person write, and returns while the model is still thinking about it. */
    async thinkingAbout(from: any, text: string) {
      const [answer, calls, script] = [gate(), model.calls.length, model.script];
      model.script = (call) => answer.passed.then(() => script?.(call));
      await say(from, text);
      await expect.poll(() => model.calls.length).toBe(calls + 1);
      return answer;
    },
    /** Taps the choice with this label in a message from the number. */
    tap(from: any, sent: any, label: string) {
      const { buttons, sections } = sent.body.interactive.action;
      const [type, choices] = buttons
        ? ['button_reply', buttons.map((button) => button.reply)]
        : ['list_reply', sections[0].rows];
      return send(from, {
        type: 'interactive',
        interactive: { type, [type]: choices.find(({ title }) => title === label) },
      });
    },
    /** Runs one of `pipeline.staff`'s actions as the member with this email, on the latest conversation. */
    async staff(email: string, action: string, ...rest: unknown[]) {
      const setup = await foyer.services.pipeline.setups.get(id);
      return foyer.services.db.inWorkspace(id, async (tx) => {
        const member = (await listMembers(tx)).find((each) => each.email === email);
        const latest = await tx
          .selectFrom('conversations')
          .select('id')
          .orderBy('createdAt', 'desc')
          .executeTakeFirstOrThrow();
        return foyer.services.pipeline.staff[action](tx, member, latest.id, ...rest, setup);
      });
    },
    texts: () => number.sends.map((sent) => sent.text),
    lastRequest: () => JSON.stringify(model.calls.at(-1)?.body),
    transcript: () => column("select author || ': ' || text from messages order by at, id"),
    alerts: () => column('select kind from alerts where resolved_at is null order by raised_at'),
  };
}
