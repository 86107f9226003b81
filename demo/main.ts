import { narrate, type Stage, setStage, until } from './stage.ts';

const SCENES: Record<string, (stage: Stage) => Promise<void>> = {
  async 'A burst of messages gets one reply, with buttons'({ phone, model }) {
    const dana = phone('Dana', '971501230001');
    const toolCalls = [{ name: 'show_choices', input: { choices: ['Buying', 'Renting'] } }];
    model.script = () => ({ text: 'Welcome, Dana! **Dubai Marina** is lovely. Are you buying or renting?', toolCalls });
    for (const text of ['Hi', 'I need a flat', 'in the Marina']) await dana.writes(text);
    await dana.reads();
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
    narrate("It is back, and takes over the turn once the dead worker's heartbeat has lapsed.");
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
