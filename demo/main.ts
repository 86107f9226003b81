import { narrate, OWNER_PHONE, type Stage, setStage, show, until } from './stage.ts';

const SCENES: Record<string, (stage: Stage) => Promise<void>> = {
  async 'A burst of messages gets one reply, with buttons'({ phone, model }) {
    const dana = phone('Dana', '971501230001');
    const toolCalls = [{ name: 'show_choices', input: { choices: ['Buying', 'Renting'] } }];
    model.script = () => ({ text: 'Welcome, Dana! **Dubai Marina** is lovely. Are you buying or renting?', toolCalls });
    for (const text of ['Hi', 'I need a flat', 'in the Marina']) await dana.writes(text);
    await dana.reads();
  },

  async 'A lead is graded at once, and an unverified price is stopped'({ phone, model, api }) {
    const mira = phone('Mira', '971501230004');
    const lead = {
      name: 'Mira',
      service: 'Buying a villa',
      budget: 'AED 3M',
      timeline: 'next month',
      temperature: 'hot',
    };
    model.script = () => ({ text: 'Villas there start at AED 2.8M.', toolCalls: [{ name: 'crm_lead', input: lead }] });
    await mira.writes('I want to buy a villa next month, for up to AED 3M');
    narrate('The model files the lead and invents a price, which it will not take back.');
    await mira.reads();
    type Lead = { name: string; temperature: string; service: string; consultant?: { name: string } };
    const { items } = await api<{ items: Lead[] }>('palm-realty', 'leads');
    for (const each of items)
      show('Leads', `[${each.temperature.toUpperCase()}] ${each.name}: ${each.service}, with ${each.consultant?.name}`);
  },

  async 'A rule hands over to a person'({ phone, model, api }) {
    const bram = phone('Bram', '31612345678', 'support-desk');
    model.script = () => 'I am sorry to hear that.';
    await bram.writes('Fix this, or I go to the ombudsman');
    await bram.reads();
    const { items } = await api<{ items: { id: string }[] }>('northwind-bikes', 'conversations');
    await api('northwind-bikes', `conversations/${items[0]?.id}/messages`, {
      text: 'Sanne here. Let me put this right.',
    });
    await bram.reads('Staff');
  },

  async 'Restricted material stays in the app'({ phone, model, api }) {
    const imogen = phone('Imogen', OWNER_PHONE, 'matter-assistant');
    model.script = () => 'We open at £210,000, says the advice on settlement.';
    await imogen.writes('What is our settlement position?');
    await imogen.reads();
    await imogen.writes('wharf');
    await imogen.reads();
    const { messages } = await api<{ messages: { text: string }[] }>(
      'harbour-law',
      'panel/clerk/messages?matter=wharf',
    );
    show('In app', messages.map(({ text }) => text).join('\n'));
  },

  async 'When the model fails, the customer gets an apology in their language'({ phone, model }) {
    const omar = phone('Omar', '971501230002');
    model.script = () => ({ status: 402, message: 'Your credit balance is too low.' });
    await omar.writes('مرحبا، أبحث عن فيلا');
    narrate('The model answers 402. The conversation is flagged for people.');
    await omar.reads();
  },

  async 'kill -9 loses nothing'({ phone, model, kill, restart }) {
    const sam = phone('Sam', '971501230003');
    const calls = model.calls.length;
    model.script = () => 'hang';
    await sam.writes('Can I see a villa on Saturday?');
    await until(() => model.calls.length > calls);
    narrate('The server is killed while the model is thinking.');
    await kill();
    model.script = () => 'Saturday works. Morning or afternoon?';
    await restart();
    narrate("It is back, and takes over the turn once the dead process's lease has lapsed.");
    await sam.reads();
  },
};

console.log("Foyer's real server, a simulated WhatsApp, and a model whose answers are scripted.");
const stage = await setStage();
try {
  for (const [title, play] of Object.entries(SCENES)) {
    console.log(`\n${title}`);
    await play(stage);
  }
} finally {
  await stage.close();
}
