import { expect, test } from 'vitest';
import { listStarters } from '../../src/domain/workspaces/starters.ts';

test("whoever starts from a starter gets its handoffs, its matters and a consultant's leads", async () => {
  const email = 'ana@example.com';
  const starters = await listStarters({ email, name: 'Ana: #1' } as any);
  const files = Object.fromEntries(starters.map(({ key, file }) => [key, file]));
  expect(files['support-desk']!.agents.support!.escalation.assignee).toBe(email);
  expect(files['matter-assistant']!.matters.map(({ members }) => members[0])).toEqual([email, email]);
  expect(Object.values(files['lead-capture']!.consultants)[0]).toMatchObject({ email, name: 'Ana: #1' });
});
