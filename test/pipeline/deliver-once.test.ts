import { expect, test, vi } from 'vitest';
import { MINUTE } from '../../src/platform/clock.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

const asOwner = (statement: string) =>
  foyer.services.db.store.query(`do $$ declare was text := current_user; begin
    reset role; ${statement}; execute format('set role %I', was); end $$`);

test('a send that is accepted while the database fails is recorded afterwards, and not repeated', async () => {
  const desk = await foyer.workspace();
  await asOwner("alter table deliveries add constraint outage check (state <> 'accepted') not valid");
  await desk.ask(newPhone(), 'Hello');
  await expect.poll(() => foyer.logs.some(({ err }) => err?.message.includes('outage'))).toBe(true);
  await asOwner('alter table deliveries drop constraint outage');
  await foyer.pass(MINUTE);
  await desk.idle();
  expect([desk.texts(), await desk.column('select state from deliveries')]).toEqual([
    ['You said: Hello'],
    ['accepted'],
  ]);
});

test('a process that stood still after claiming a delivery does not send what another has sent since', async () => {
  const desk = await foyer.workspace();
  const { setups } = foyer.services.pipeline;
  const [get, frozen, thawed] = [setups.get, gate(), gate()];
  // Settings are read between the claim and the send.
  const spy = vi.spyOn(setups, 'get').mockImplementation(async (...wanted) => {
    if ((await desk.column('select state from deliveries')).includes('sending')) {
      frozen.open();
      await thawed.passed;
    }
    return get(...wanted);
  });
  const phone = newPhone();
  await desk.say(phone, 'Hello');
  await frozen.passed;
  spy.mockRestore();
  await desk.rows("update deliveries set state = 'accepted', due_at = null");
  await foyer.pass(MINUTE);
  thawed.open();
  await desk.ask(phone, 'Thanks');
  expect(desk.texts()).toEqual(['You said: Thanks']);
});
